import hashlib
import re

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from playwright.sync_api import expect

from engine.charts.chart import machine, parse_chart
from engine.errors import InputError
from engine.log import events as ev
from engine.log.audience import SHOW
from engine.rules.structure import sit_n_go
from house.challengers import entering
from house.challengers.reading import Upload, read_uploads
from house.challengers.season import close_season
from house.floor.record import Record
from house.ledger import book
from house.models import Challenger, Entry
from league.games import show
from league.games.exports import export
from league.games.table import open_game, publish_charts
from league.grading import jobs
from league.grading.models import Grade
from league.minds.kinds import Entrant
from league.minds.lineup import lineup
from school.bench import scoring
from tests.house.test_uploads import as_xlsx, grid
from tests.support.games import finish, step
from tests.support.house import run_until
from tests.support.processes import until

CANARY = "72o:0.137"


@pytest.fixture
def challenger(house, short_pack, monkeypatch):
    monkeypatch.setattr(scoring, "PASS_MARK_BB", 100)
    chart = read_uploads([Upload("mine", f"BTN open: 22+, A2+, KTs+, {CANARY}".encode())]).chart
    entered = entering.enter(chart, "The Upstart", None)
    assert entered.seal in Entry.objects.latest("seq").memo and not entered.resident
    entering.grade(entered.id)
    entering.grade(entered.id)
    entered.refresh_from_db()
    return entered


def a_hand_at_the_show(settings):
    settings.LEAGUE_PACE = 0
    game = show.start_show(lineup()[1:])
    while not game.hands.exists():
        game = step(game)
    return game


def test_a_challenger_is_sealed_graded_seated_and_in_the_end_published(challenger, client, settings):
    assert challenger.state == "seated" and book.balance(challenger.resident.account) == 20_000
    run_until(24)
    room, game = challenger.resident.sittings.all()[0].room, a_hand_at_the_show(settings)
    assert [(seat.name, seat.mind) for seat in game.seats.all()][4] == ("The Upstart", "chart")
    chart = f"{challenger.get_absolute_url()}chart.toml"
    transcript = reverse("bench-score", args=[challenger.grade["run"], "ev_loss"])
    paths = [one.get_absolute_url() for one in (challenger, challenger.resident, room, game)]
    paths += ["/house/challengers/", "/house/ledger/", reverse("bench-run", args=[challenger.grade["run"]])]

    def on_show():
        game.refresh_from_db()
        return "".join([*(client.get(path).text for path in paths), *export(game, "jsonl", SHOW)])

    seed = ev.each((row.event for row in game.events.all()), ev.SeedRevealed)[0].seed
    secrets, sealed = (challenger.salt, room.seed, seed), on_show()
    assert not any(secret in sealed for secret in (*secrets, CANARY)) and Record(room).sealed
    assert client.get(chart).status_code == client.get(transcript).status_code == 404

    assert close_season() == ["The Upstart"]
    published, text = on_show(), client.get(chart).text
    assert all(secret in published for secret in secrets) and client.get(transcript).status_code == 200
    assert CANARY in text and hashlib.sha256(f"{challenger.salt}:{text}".encode()).hexdigest() == challenger.seal
    assert show.start_show(lineup()).seats.last().name == "The Machine"


def test_no_grade_says_what_a_sealed_chart_held(house, client):
    folder = Entrant(ev.Player("Folder", "#ffffff", "spark", "chart", ""), {"chart": 'version = 1\nname = "x"'}, True)
    game = finish(open_game([folder, folder], sit_n_go(1), "aces"))
    jobs.request_grades(game.hands.all())
    assert jobs.grade_next(jobs.due())
    assert Grade.objects.get().loss_bb > 0 == game.hands.get().worst_loss_bb
    assert not client.get(game.get_absolute_url()).context["losses"]
    publish_charts(game.id)
    assert client.get(game.get_absolute_url()).context["losses"]


def test_guests_take_the_chair_in_turn_and_a_restart_keeps_their_game(challenger):
    entering.grade(entering.enter(machine(), "Second", None).id)
    assert [show.start_show(lineup()).seats.last().name for _ in range(3)] == ["The Upstart", "Second", "The Upstart"]
    assert show.featured() == show.open_the_night()


def test_a_chart_that_misses_the_pass_mark_gets_no_chair_and_no_chips(house, short_pack, monkeypatch):
    monkeypatch.setattr(scoring, "PASS_MARK_BB", 0.01)
    shover = parse_chart('version = 1\nname = "x"\n[[preflop]]\nsituations = []\nall_in = "any"')
    entering.grade(entering.enter(shover, "Shover", None).id)
    refused = Challenger.objects.get()
    assert refused.state == "refused" and not refused.resident
    assert show.start_show(lineup()).seats.last().name == "The Machine"


def test_entering_takes_an_account_a_free_name_and_a_place_in_the_season(house, client):
    form = {"chart": 'version = 1\nname = "x"\nextends = "machine"', "name": "<b>Mine</b>"}
    assert "Sign in first" in client.post("/house/challengers/enter/", form).text and not Challenger.objects.exists()
    client.force_login(owner := User.objects.create_user("ann"))
    assert "&lt;b&gt;Mine" in client.post("/house/challengers/enter/", form, follow=True).text
    for name, cause in (("moose", "taken"), ("<B>mine</B>", "taken"), ("\0", "printable"), ("x" * 25, "1 to 24")):
        assert cause in client.post("/house/challengers/enter/", form | {"name": name}).text
    entering.enter(machine(), "Two", owner), entering.enter(machine(), "Three", owner)
    with pytest.raises(InputError, match="3 challengers"):
        entering.enter(machine(), "Four", owner)


def test_in_a_browser_a_challenger_goes_from_upload_to_its_first_floor_hand(page, league):
    league.up("--no-show")
    page.goto(league.url + until(lambda: re.search(r"/admin/enter/\S+", league.output))[0])

    page.goto(f"{league.url}/house/challengers/editor/")
    page.select_option("#situation", "shove")
    page.get_by_role("button", name="Call", exact=True).click()
    page.get_by_role("button", name="72o").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Preview 1 painted page").click()
    expect(page.locator(".changes h2")).to_contain_text(["Against a shove"])
    for hand in ("72o", "62o"):
        expect(page.get_by_title(f"{hand}: plays 100%, raises 0%")).to_be_visible()

    page.goto(f"{league.url}/house/challengers/")
    for cells in ({"AA": "lots"}, {"AA": 1, "KK": 1, "AKs": 0.5}):
        workbook = {"name": "mine.xlsx", "mimeType": "application/zip", "buffer": as_xlsx({"Opens": grid(cells)})}
        page.set_input_files("#files", workbook)
        page.get_by_role("button", name="Show what it says").click()
        expect(page.locator("main")).to_contain_text("plays 1.1%" if "KK" in cells else "cell C5 (AA) holds 'lots'")
    page.get_by_label("Its name").fill("The Upstart")
    page.get_by_role("button", name="Seal it and enter").click()
    expect(page.locator("main")).to_contain_text(re.compile(r"over 5\d\d spots.*has moved into the House"))

    league.json("house", "day", "--seed", "first")
    page.reload()
    page.get_by_role("link", name="Its first hands").click()
    page.locator(".hand-rows a").first.click()
    own = page.locator(".seat", has_text="The Upstart")
    expect(own.get_by_label("Face down")).to_have_count(2)
    expect(page.locator("#deck")).to_contain_text("A sealed chart played here")
    assert "Traceback" not in league.output
