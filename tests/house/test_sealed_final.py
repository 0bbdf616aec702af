import re

import msgspec
import pytest
from asgiref.sync import async_to_sync
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.db import transaction

from broadcast.stage.felt import felts
from broadcast.stage.promo import promo_edit
from broadcast.urls import sockets
from engine import deck
from engine.errors import InputError
from engine.tapes.tape import Tape
from house.models import Entry, Resident, Season, Vault
from house.seasons import running
from house.seasons.standings import seats, standings
from house.tournaments.opening import Staging
from league.games import show, table
from league.games.turns import take_turn
from school.credentials import nightly
from school.models import Line
from tests.support.routes import routes
from tests.support.seasons import downloaded, play_the_events

pytestmark = pytest.mark.django_db


async def first_message(path):
    viewer = WebsocketCommunicator(URLRouter(sockets), path)
    await viewer.connect()
    message = await viewer.receive_from(30)
    await viewer.disconnect()
    return message


@pytest.fixture
def season(house, short_final, time, monkeypatch):
    """Six events are over. The next step seals the final, and a minute later it may air."""
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    season = play_the_events(6)
    running.hand_to_the_site(season.number, Staging(True, 0.1))
    time.passes(60)
    return season


def seal(seed, monkeypatch):
    monkeypatch.setattr(deck, "fresh_seed", lambda: seed)
    assert running.step(1) and not running.step(1)
    return Season.objects.get()


def air(time, until=lambda game: game.closed_at):
    """Nothing is carried from one step to the next, so a restart could come between any two."""
    time.passes(60)
    running.step(1)
    while not until(game := Season.objects.get().game):
        time.passes(1)
        take_turn(game.id, game.version)
    return game


def test_before_airing_every_route_answers_the_same_whoever_won(
    season, admin_client, command, time, caplog, monkeypatch
):
    monkeypatch.setattr("django.middleware.csrf._get_new_csrf_string", lambda: "x" * 32)
    event = season.events.last()
    values = {"tournament_id": [event.id], "game_id": ["final-1"], "format": ["jsonl"], "object_id": [1, event.id]}
    values["seq"] = [Entry.objects.count() + 1, Entry.objects.count() + 2]
    values["resident_id"] = list(Resident.objects.filter(origin="pro").values_list("id", flat=True))
    seen, results = [], []
    for seed in ("one", "two"):
        with transaction.atomic():
            caplog.clear()
            sealed = seal(seed, monkeypatch)
            answers = {path: admin_client.get(path) for path in routes(values)}
            told = {path: f"{answer.status_code} {downloaded(answer)}" for path, answer in answers.items()}
            told["socket"] = async_to_sync(first_message)("/ws/featured/")
            told["command"] = str(command("season", "--serve"))
            with pytest.raises(InputError) as refusal:
                command("export", "final-1")
            told["export"], told["log"] = str(refusal.value), str(caplog.messages)
            for model in set(apps.get_models()) - {Vault}:
                told[model.__name__] = str(list(model._default_manager.values()))
            hashes = sealed.commitment, sealed.seal, Entry.objects.latest("seq").hash
            commitments = "|".join(f"{one[:8]}[0-9a-f]*" for one in hashes)
            seen.append({name: re.sub(commitments, "", text) for name, text in told.items()})
            game = air(time)
            results.append((game.result, game.hand_number))
            time.now = event.closed_at
            time.passes(60)
            transaction.set_rollback(True)
    assert results[0][0] != results[1][0] and results[0][1] != results[1][1]
    assert sum(text.startswith("200") for text in seen[0].values()) > 50 and "sealed" in seen[0]["/champions/"]
    assert [name for name in seen[0] if seen[0][name] != seen[1][name]] == []


def test_while_it_airs_nothing_is_ahead_of_the_broadcast_and_the_prize_comes_last(season, client, time, monkeypatch):
    seal("a secret seed", monkeypatch)
    hands, entries = len(Tape(Vault.objects.get().tape)), Entry.objects.count()
    game = air(time, until=lambda game: game.hand_number == hands)
    assert game.status == "recorded" and game.hands.count() == hands - 1 and game.aired_through == game.seq
    assert take_turn(game.id, game.version) is None  # The broadcast clock has not reached the next action.
    for attempt in (lambda: table.stop_game(game.id), lambda: running.call_off(1), lambda: show.start_show([])):
        with pytest.raises(InputError, match=r"cannot be stopped|not called off"):
            attempt()
    assert "a secret seed" not in downloaded(client.get(f"/games/{game.id}/export/jsonl/"))
    assert client.get("/champions/seasons/1/final.jsonl").status_code == 404
    assert not running.step(1) and Entry.objects.count() == entries
    nightly.tally_record()
    assert not Line.objects.exists()

    game = air(time)
    assert running.step(1) and game.hand_number == hands
    assert Entry.objects.get(seq=entries + 1).target == Season.objects.get().champion.account
    assert client.get("/champions/seasons/1/final.jsonl").status_code == 200
    nightly.tally_record()
    assert [line.mind for line in Line.objects.all()] == ["chart"] * 6


def promo_shots(edit):
    assert edit.ms == 30_000 and not any(felt.piles for felt in felts(edit))
    return {shot.kind: shot for shot in edit.shots}


def test_a_promo_is_the_same_whoever_has_won_until_the_champion_is_crowned(season, time, monkeypatch):
    told, champions = [], set()
    for seed in ("one", "two"):
        with transaction.atomic():
            began = time.now
            sealed = promo_edit(seal(seed, monkeypatch))
            air(time)
            played_out = promo_edit(Season.objects.get())
            assert "champion" not in promo_shots(sealed) | promo_shots(played_out)
            told.append(msgspec.json.encode([sealed, played_out]))

            running.step(1)
            crowned = Season.objects.get()
            cards = promo_shots(promo_edit(crowned))
            assert cards["champion"].heading == crowned.champion.name
            assert [row.label for row in cards["set"].rows] == [one.name for one in seats(crowned)]
            assert float(cards["standings"].rows[0].value) == standings(crowned)[0].points
            assert cards["level_up"].caption == f"{sum(event.aired_hands for event in crowned.events.all()):,} hands"

            following = promo_shots(promo_edit(running.open_season(Staging(), True, 6)))
            assert (following["champion"].kicker, following["outro"].heading) == (
                "Season 1 champion",
                "6 seats still to be won",
            )
            champions.add(crowned.champion.name)
            time.now = began
            transaction.set_rollback(True)
    assert told[0] == told[1] and len(champions) == 2


def test_a_slow_voice_loses_its_lines_and_not_the_thirty_seconds(house):
    edit = promo_edit(running.open_season(Staging(), True, 6), timer=lambda line: 20)
    assert list(promo_shots(edit)) == ["title", "level_up", "outro"] and not edit.lines
