import random
from html.parser import HTMLParser

import pytest
from django.core.management import CommandError
from django.db import connection

from engine import deck
from engine.errors import InputError
from engine.log import events as ev
from engine.log.verify import verify
from engine.rules import structure
from house.ledger import book
from house.ledger.audit import audit
from house.ledger.models import RAKE
from house.models import Challenger, Contestant, Entry, Resident, Season, Vault
from house.residents import arrivals
from house.seasons import running, standings
from house.tournaments import opening
from house.tournaments import running as events
from house.tournaments.exports import export, export_named
from house.tournaments.opening import Staging
from house.tournaments.record import Record
from league.games import show
from league.games.table import open_game
from league.games.turns import take_turn
from league.minds.lineup import entrant_for
from tests.support.games import logged, step
from tests.support.house import CrashError
from tests.support.seasons import play_the_events, verified

pytestmark = pytest.mark.django_db


class Unspoiled(HTMLParser):
    """A page's text and labels, without what "Hide results" hides."""

    def __init__(self, page):
        super().__init__()
        self.text, self.hiding = "", []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if (self.hiding and tag == self.hiding[0]) or (
            not self.hiding and "result" in dict(attributes).get("class", "").split()
        ):
            self.hiding.append(tag)

    def handle_endtag(self, tag):
        if self.hiding and tag == self.hiding[0]:
            self.hiding.pop()

    def handle_data(self, text):
        self.text += "" if self.hiding else text


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    rng = random.Random(4)
    monkeypatch.setattr(deck, "fresh_seed", lambda: rng.randbytes(32).hex())


def rig(season, orders):
    """Rewrite who took the first places of each event."""
    for event, order in zip(season.events.all(), orders, strict=True):
        event.contestants.update(place=50)
        for place, resident in enumerate(order, 1):
            assert event.contestants.filter(resident=resident).update(place=place)


def test_a_whole_season_with_a_model_in_one_seat(rose_is_a_model, short_final, command, client, monkeypatch):
    monkeypatch.setattr(arrivals, "FIELD", 120)
    monkeypatch.setattr(opening, "STACK", 400)
    result = command("season")
    season = Season.objects.get()
    assert result["stage"] == "closed" and len({seat["name"] for seat in result["seats"]}) == 6
    for event in season.events.all():
        assert [event.contestants.filter(origin=origin).count() for origin in ("pro", "field")] == [6, 94]
        assert event.contestants.get(mind="model").name == "Auntie Rose" and event.tables.exists()
        assert Entry.objects.get(key=f"tournament:{event.id}:seed").memo.endswith(deck.commitment(event.seed, "game"))
        paid = Entry.objects.filter(key__startswith=f"tournament:{event.id}:", kind="payout", source=RAKE)
        assert sum(entry.amount for entry in paid) == sum(event.ladder) > 0
    assert verified(event).digest == event.digest
    assert sum(one["points"] for one in result["standings"]) == pytest.approx(6 * 26)

    prize = Entry.objects.latest("seq")
    assert (prize.source, prize.target, prize.amount) == (RAKE, season.champion.account, 50_000)
    assert season.game.result == f"{result['champion']} wins" and audit().entries == prize.seq
    sealed = verify(export_named("final-1", "jsonl"))
    assert (sealed.winners, sealed.hands) == ((result["champion"],), season.game.hand_number)
    assert deck.commitment(season.game.master_seed, sealed.digest) == season.seal == sealed.seal
    assert {seat.mind for seat in season.game.seats.all()} == {"chart"}

    won = season.events.get(contestants__resident=season.champion, contestants__place=1).get_absolute_url()
    for path in ("/champions/", "/champions/seasons/", "/champions/hall/", "/champions/events/", won, f"{won}rail/"):
        page = client.get(path).text
        assert result["champion"] in page and result["champion"] not in Unspoiled(page).text, path
    page = client.get("/champions/pros/").text
    assert "shover · 6 events" in page and "Auntie Rose" not in Unspoiled(page).text
    assert "Champion of Season 1" in client.get(season.champion.get_absolute_url()).text

    monkeypatch.setattr(arrivals, "RETIRES", 1)
    arrivals.see_off(24, random.Random(1))
    cashed = Contestant.objects.filter(origin="field", prize__gt=0).values("resident")
    assert set(Resident.objects.filter(origin="field", departed=None)) == set(Resident.objects.filter(id__in=cashed))


def test_a_repeat_winners_seat_passes_to_the_next_finisher_without_one(house):
    season, (a, b, c, d, e, f) = play_the_events(6), Resident.objects.filter(origin="pro")
    rig(season, [[a, b], [a, b, c], [b, a, c], [d], [d, c, b, a, f, e], [a, b, c, d, f, e]])
    seats = [(seat.resident, seat.place) for seat in standings.seats(season)]
    assert seats == [(a, 1), (b, 2), (c, 3), (d, 1), (f, 5), (e, 6)]


def test_nobody_who_could_be_passed_a_seat_leaves_the_house(house, monkeypatch):
    Resident.objects.filter(origin="pro").update(origin="field")
    season = play_the_events(6)  # Two places are paid.
    monkeypatch.setattr(arrivals, "RETIRES", 1)
    arrivals.see_off(24, random.Random(1))
    scored = standings.results().filter(tournament__season=season)
    assert scored.filter(prize=0) and not scored.exclude(resident__departed=None)


def test_a_final_is_not_set_for_a_time_that_is_past_nor_a_delay_passed_over(house, command, admin_client):
    with pytest.raises((CommandError, InputError), match="is past: that is 2020-03-15 00:00 UTC"):
        command("season", "--air-at", "2020-03-14T19:00-05:00")
    asked = {"airs_at": "2020-03-14T19:00"}
    assert "That is past" in admin_client.post("/admin/house/season/start/", asked, follow=True).text
    assert not Season.objects.exists()
    command("season", "--serve", "--charts-only", "--players", 6, "--delay", 30)
    with pytest.raises(InputError, match="keeps its delay of 30 seconds"):
        command("season", "--serve", "--delay", 60)


def test_a_final_with_a_model_is_played_live_on_the_home_page(house, request, short_final, settings):
    season = play_the_events(6)
    request.getfixturevalue("rose_is_a_model")
    Season.objects.update(charts_only=False)
    sit_n_go = show.start_show([entrant_for("machine")] * 2)
    running.hand_to_the_site(season.number, Staging(True, 0, 900))
    assert running.step(season.number) and running.step(season.number)
    game = Season.objects.get().game
    assert not Vault.objects.exists() and game == show.featured() == show.open_the_night() != sit_n_go
    assert (game.status, game.clock.level_s, game.encore) == ("live", 900, True)
    while not game.closed_at:
        assert not running.step(season.number)
        game = take_turn(game.id, game.version)
    assert running.step(season.number) and game.result == f"{Season.objects.get().champion} wins"
    # Only its winner is paid, so it is priced in chips, where any other sit-n-go is priced for the points ladder.
    other = step(open_game([entrant_for("machine")] * 6, structure.sit_n_go(), "ladder"))
    assert ["ICM" in str(logged(one, ev.Verdict)[0].notes) for one in (game, other)] == [False, True]


def test_a_season_survives_a_crash_between_any_two_statements(house, short_final):
    season, rng, crashes = running.open_season(Staging(), True, 8), random.Random(2), 0

    def sometimes_crash(execute, sql, *rest):
        done = execute(sql, *rest)
        if "SAVEPOINT" not in sql and rng.random() < 0.03:
            raise CrashError
        return done

    while (season := Season.objects.get()).is_open:
        if season.game and not season.game.closed_at:
            take_turn(season.game.id, season.game.version)
            continue
        try:
            with connection.execute_wrapper(sometimes_crash):
                running.step(season.number)
                for event in season.events.filter(closed_at=None):
                    events.step(event.id)
        except CrashError:
            crashes += 1
    paid = sum(sum(event.ladder) for event in season.events.all()) + season.prize
    assert crashes > 5 and season.events.count() == 6 and book.balance(RAKE) == 500_000 - paid and audit()


def test_a_challengers_cards_and_the_events_seeds_wait_for_the_season_to_close(house, short_final, command):
    Resident.objects.filter(origin="field").update(departed=0)
    looks = {"name": "The Upstart", "colour": "#ffffff", "chart": Resident.objects.get(cast_key="rose").chart}
    arrivals.move_in(0, [(resident := Resident(origin="challenger", sealed=True, **looks), 1000)])
    Challenger.objects.create(resident=resident, state="seated", grade={"run": 0}, **looks)
    event = play_the_events(7).events.first()

    def its_cards():
        hand = next(hand for hand in map(Record(event).hand, (1, 2)) if "The Upstart" in str(hand.opening.players))
        names = [hand.opening.players[dealt.seat].name for dealt in ev.each(hand.events, ev.HoleCards)]
        return "The Upstart" in names, bool(ev.each(hand.events, ev.SeedRevealed))

    assert its_cards() == (False, False)
    with pytest.raises(InputError, match="sealed chart is published"):
        export(event, "jsonl")
    assert command("season")["stage"] == "closed" and Challenger.objects.get().state == "published"
    assert its_cards() == (True, True) and verified(event).closed and not Season.objects.get().game.sealed


def test_only_staff_start_a_season_and_only_one_is_open(house, client, admin_client, monkeypatch):
    monkeypatch.setattr(running, "ENTRANTS", 20)
    start, asked = "/admin/house/season/start/", {"charts_only": "on", "delay_s": 30}
    assert "No season has begun" in client.get("/champions/").text
    client.post(start, asked)
    assert "Enter a whole number" in admin_client.post(start, {"delay_s": "soon"}, follow=True).text
    assert not Season.objects.exists()
    admin_client.post(start, asked)
    assert "Season 1 is still open" in admin_client.post(start, asked, follow=True).text
    assert running.step(1) and not running.step(1)
    event = Season.objects.get().events.get()
    assert (event.hosted, event.delay_s, event.clock.level_s) == (True, 30, 900)
    admin_client.post("/admin/house/season/", {"action": "call_off", "_selected_action": 1})
    assert "called off" in client.get("/champions/seasons/1/").text and running.current() is None
