import json
import random
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone
from playwright.sync_api import expect

from broadcast.seasons.rail import moment_on_air
from engine.errors import InputError
from engine.log import events as ev
from engine.log.audience import SHOW
from engine.log.verify import verify
from house.models import Room, Tournament
from house.tournaments import running, tables
from house.tournaments.exports import export, export_named
from house.tournaments.opening import Staging, exhibition_field, open_tournament
from house.tournaments.record import Record
from league.games import exports, table
from league.games.models import Game, Hand
from tests.support.house import CrashError, run_until
from tests.support.processes import until
from tests.support.routes import routes
from tests.support.seasons import SHOVE, downloaded, verified, work

pytestmark = pytest.mark.django_db


def exhibition(players, staging=None, seed="test", charts_only=False):
    return open_tournament("An event", exhibition_field(players), 1000, staging or Staging(), charts_only, seed)


def test_a_seed_fixes_the_event_and_its_log_verifies(command, tmp_path, client):
    first, again, other = (command("tournament", "--players", 20, "--seed", seed, "--charts-only") for seed in "aab")
    assert (first["digest"], first["finish_order"]) == (again["digest"], again["finish_order"])
    assert first["digest"] != other["digest"] and len(set(first["finish_order"])) == 20
    assert sum(one["prize"] for one in first["finishers"]) == 2000

    command("export", first["tournament"], "--out", tmp_path / "log")
    page = f"/champions/events/{first['tournament']}/"
    report = command("verify", tmp_path / "log", "--last-hash", client.get(page).context["fingerprint"])
    assert (report["hands"], report["winners"]) == (first["hands"], first["finish_order"][:1])
    assert report["digest"] == first["digest"] and report["fingerprint"] in client.get(page).text
    assert downloaded(client.get(f"{page}export/jsonl/")) == (tmp_path / "log").read_text()
    assert "Level I " in next(export_named(first["tournament"], "pokerstars"))
    assert client.get(page).text.count("<polyline") == 20
    assert client.get(f"{page}hands/{first['hands']}/deck/").context["hand_follows"]
    seen = client.get(f"{page}hands/1/?seat=2").context["frames"][0]["seats"]
    assert [at for at, one in enumerate(seen) if one["cards"]] == [1]
    assert client.get(f"{page}hands/{first['hands'] + 1}/").status_code == 404


def test_a_log_rewritten_with_other_names_or_prizes_does_not_pass_for_the_real_one(command, tmp_path):
    tournament = Tournament.objects.get(id=command("tournament", "--players", 3, "--charts-only")["tournament"])
    for rewrite in (lambda: tournament.contestants.update(name="Eve"), lambda: tournament.ladder.append(5)):
        real = Record(tournament).fingerprint
        rewrite()
        (tmp_path / "log").write_text("".join(export(tournament, "jsonl")))
        for given, refusal in ((real, "another log"), (tournament.digest, "covers no name")):
            with pytest.raises(InputError, match=refusal):
                command("verify", tmp_path / "log", "--last-hash", given)


def test_an_evening_event_with_rebuys_verifies_whole(house):
    run_until(20)
    room = next(room for room in Room.objects.filter(settled=True) if room.offer.rebuys)
    assert verify(export_named(f"room-{room.id}", "jsonl")).digest == room.digest


def test_a_models_table_takes_turns_beside_compiled_ones_and_crashes_change_nothing(rose_is_a_model, client):
    calm, stormy, rng, crashes = exhibition(13), exhibition(13), random.Random(1), 0

    def sometimes_crash(execute, sql, *rest):
        done = execute(sql, *rest)
        if "SAVEPOINT" not in sql and rng.random() < 0.004:
            raise CrashError
        return done

    while not calm.closed_at:
        work(calm)
    asked = len(rose_is_a_model.requests)
    while not stormy.closed_at:
        try:
            with connection.execute_wrapper(sometimes_crash):
                work(stormy)
        except CrashError:
            crashes += 1
            Game.objects.update(leased_until=None)  # As a restart does.
    assert crashes > 3 and calm.digest == stormy.digest == verified(stormy).digest

    games = list(Game.objects.filter(table__tournament=calm))
    logs = [list(exports.export(game, "jsonl", SHOW)) for game in games]
    assert len(games) > 1 and 0 < sum(verify(log).hands for log in logs) < calm.aired_hands
    assert not any("master_seed" in line for log in logs for line in log)
    assert asked == 1 + sum(
        game.seats.get(mind="model").decisions for game in games
    )  # One warm-up, for all its tables.
    assert "Tournament: finish as high" in rose_is_a_model.requests[1]["messages"][1]["content"]
    assert client.get(games[0].get_absolute_url()).context["graph"].hands == games[0].hands.count()
    assert client.get(games[-1].hands.first().get_absolute_url()).context["earlier"] is None
    record, number = Record(calm), games[-1].hands.first().number
    assert ev.each(record.hand(number).events, ev.BoardDealt) == ev.each(record.taped(number).events, ev.BoardDealt)
    assert "Everything, dear." in [said.thought for said in ev.each(record.hand(number).events, ev.Decided)]


def test_the_rail_is_behind_the_room_by_its_delay(time, client):
    tournament = exhibition(12, Staging(True, 1, 900, 120), seed=None, charts_only=True)
    page = tournament.get_absolute_url()
    time.passes(1)
    for _ in range(3):
        work(tournament)
    assert tournament.saved["rounds"] == 2 and client.get(f"{page}rail/hand/").json()["frames"] == []
    time.passes(121)
    on_air = client.get(f"{page}rail/hand/").json()
    assert (on_air["status"], on_air["elapsed_ms"], on_air["frames"][-1]["step"]) == ("live", 1000, "award")
    assert client.get(f"{page}hands/1/").status_code == client.get(f"{page}export/jsonl/").status_code == 404

    while not any(tournament.saved["places"]):
        time.passes(15)
        work(tournament)
    assert "Nobody yet" in client.get("/champions/").text and not tournament.contestants.exclude(place=None)
    assert tournament.seed not in client.get(page).text
    time.passes(400)
    work(tournament)
    assert client.get("/champions/").context["field"].fallen[0].rank in (11, 12)


def test_no_address_that_can_be_guessed_leads_to_a_table_that_is_ahead_of_the_rail(
    rose_is_a_model, time, client, django_user_model
):
    tournament = exhibition(6, Staging(delay_s=120), seed=None)
    while not tournament.rounds.exists():
        time.passes(1)
        work(tournament)
    hand = Hand.objects.get()
    for path in routes({"tournament_id": [tournament.id], "hand_id": [hand.id], "format": ["jsonl", "phh"]}):
        if not path.startswith(("/admin/", "/account/sign-out")):
            client.force_login(django_user_model.objects.get_or_create(username="eve")[0])
            for answer in (client.get(path), client.post(path, {"decision": 0})):
                assert hand.game_id not in f"{answer.headers} {downloaded(answer)}", path


def test_one_clock_pauses_every_table_breaks_between_rounds_and_is_in_the_log(rose_is_a_model, time):
    tournament = exhibition(8, Staging(level_s=60))
    time.passes(1)
    work(tournament)
    running.give_order(tournament.id, "pause")
    (game,) = tables.busy(tournament)
    time.passes(5000)
    work(tournament)
    assert tables.busy(tournament).get().version == game.version
    with pytest.raises(InputError, match="cannot be stopped"):
        table.stop_game(game.id)
    running.give_order(tournament.id, "resume")
    running.give_order(tournament.id, "break", 100)
    while not tournament.clock.on_break:
        work(tournament)
    time.passes(99)
    work(tournament)
    assert (tournament.saved["rounds"], tournament.in_play) == (1, False)
    while not tournament.closed_at:
        time.passes(20)
        work(tournament)
    log = [json.loads(line)["event"] for line in export(tournament, "jsonl")]
    changes = [event["change"] for event in log if event["type"] == "clock_set"]
    assert changes[:7] == ["level", "pause", "resume", "break", "break begins", "break ends", "level"]
    assert verified(tournament).fingerprint == Record(tournament).fingerprint


def test_a_sealed_tuning_withholds_the_seed_until_staff_publish_it(command, admin_client):
    tournament = Tournament.objects.get(id=command("tournament", "--players", 6, "--charts-only")["tournament"])
    tournament.contestants.filter(name="Vera").update(tuned=True)
    assert tournament.seed not in admin_client.get(tournament.get_absolute_url()).text
    admin_client.post("/admin/house/tournament/", {"action": "publish", "_selected_action": tournament.id})
    assert tournament.seed in admin_client.get(tournament.get_absolute_url()).text


def test_a_tournament_called_off_closes_its_tables_and_pays_nobody(rose_is_a_model, command, client):
    work(tournament := exhibition(8))
    assert command("tournament", "--call-off", tournament.id)["called_off"]
    assert not Game.objects.open() and not running.step(tournament.id)
    assert "called off" in client.get(tournament.get_absolute_url()).text


def test_workers_play_models_tables_at_once_and_the_rail_shows_it(league, rose_is_a_model, settings, page):
    together, met = Barrier(2), []

    def answer(request):
        if "Tournament" in request["messages"][1]["content"] and not met:
            met.append(together.wait(60))  # Two seats of one table are never asked at the same time.
        return SHOVE

    rose_is_a_model.answer = answer
    league.env |= rose_is_a_model.env | {f"OPENAI_PLAYER{slot}": "shover" for slot in range(1, 6)}
    league.env |= {"LEAGUE_CAST": str(settings.LEAGUE_CAST), "LEAGUE_PACE": "0.2"}
    league.up("--no-show")
    event = league.json("tournament", "--players", 60, "--serve", "--delay", 0)["tournament"]
    until(lambda: met)
    page.goto(f"{league.url}/champions/")
    expect(page.locator(".thought blockquote")).to_have_text("Everything, dear.")
    expect(page.locator(".table-clock")).to_contain_text("to the next level")
    expect(page.locator(".wall")).to_contain_text("of 60")
    page.get_by_role("button", name="Hide results").click()
    expect(page.locator(".wall")).to_be_hidden()
    assert event in page.content()


def test_the_rails_level_clock_runs_evenly_from_hand_to_hand(monkeypatch):
    event = exhibition(12, Staging(hosted=True, pace=1, level_s=900, delay_s=10), charts_only=True)
    opened, hands = timezone.now(), set()
    for second in range(0, 90, 2):
        monkeypatch.setattr(timezone, "now", lambda second=second: opened + timedelta(seconds=second))
        while running.step(event.id):
            pass
        if (on_air := moment_on_air(Tournament.objects.get(id=event.id))).hand:
            hands.add(on_air.hand)
            assert on_air.table_clock.left_s == 900 - (second - 10)
    assert len(hands) > 1
