import base64
import json
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.utils import timezone

from broadcast.booth import live
from broadcast.overlay import boards, cues, reels, studio
from broadcast.overlay.urls import sockets
from broadcast.station.models import Station
from engine.errors import InputError
from engine.log.events import Player
from engine.rules.structure import cash
from house.models import Resident
from house.tournaments import running
from league.games import feed, log
from league.games.models import Game
from league.games.table import open_game
from league.minds.kinds import Entrant
from league.minds.lineup import entrant_for
from tests.support.games import finish, seat, step
from tests.support.needs import program
from tests.support.seasons import time  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def nothing_remembered():
    for cached in (cues._studio, cues._censor, live._reworded):
        cached.cache_clear()


def featured(game):
    Game.objects.filter(id=game.id).update(featured=True)
    return game


class Page:
    def __init__(self, socket):
        self.socket, self.heard = socket, []

    async def until(self, wanted):
        while True:
            self.heard.append(json.loads(await self.socket.receive_from(60)))
            if self.heard[-1] and wanted(self.heard[-1]):
                return self.heard[-1]

    async def cued(self):
        return (await self.until(lambda message: "cue" in message.get("studio", {})))["studio"]

    async def ask(self, source, seq=0, after=0, voice=False):
        await self.socket.send_json_to({"source": source, "seq": seq, "after": after, "voice": voice})
        return (await self.until(lambda message: "spoken" in message))["spoken"]


@asynccontextmanager
async def overlay(scene=""):
    socket = WebsocketCommunicator(URLRouter(sockets), f"/ws/overlay/{scene}")
    assert (await socket.connect(60))[0]
    try:
        yield Page(socket)
    finally:
        await socket.disconnect(timeout=60)


def test_a_replay_ends_by_the_clock_and_the_scene_it_interrupted_comes_back(time):  # noqa: F811
    game = finish(seat("moose", "petey", hands=2))
    studio.cut_to("break")
    studio.cut_to("standings", seconds=20)
    seconds = studio.replay(studio.big_hand(game))
    assert studio.current().showing == "replay"
    time.passes(seconds)
    assert studio.current().showing == "break"
    with pytest.raises(InputError, match="not a scene"):
        studio.cut_to("lobby")


def test_a_hand_that_has_not_aired_is_neither_replayed_nor_spoken_of_nor_counted():
    game = featured(finish(seat("moose", "petey", hands=2)))
    first, second = game.hands.order_by("number")
    Game.objects.update(aired_through=first.last_seq)
    with pytest.raises(InputError, match="has not aired"):
        studio.replay(second)
    assert studio.big_hand(game) == first
    assert live.frames_through(game.id, second.last_seq)[-1].seq <= first.last_seq
    assert "after 1 hand<" in cues.look("standings").board


def test_a_delayed_table_s_standings_wait_for_the_picture(time, settings):  # noqa: F811
    settings.LEAGUE_PACE, game = 1, featured(seat("moose", "petey", hands=2))
    Game.objects.update(delayed=True)
    game = finish(game)
    first, second = (json.loads(feed.update(game, after))["frames"] for after in (1, game.hands.first().last_seq))
    holds = [frame["hold_ms"] / 1000 for frame in first if frame["step"] != "closed"]

    def standings():
        return boards.board("standings", "", game, None, studio.censor())

    time.passes(sum(holds[: len(first) - len(second) - 1]) - 0.1)
    assert "No hand has been played yet" in standings()
    assert studio.big_hand(game) is None
    time.passes(0.2)
    assert "after 1 hand<" in standings()
    time.passes(sum(holds[len(first) - len(second) - 1 : -1]) - 0.2)
    assert "after 1 hand<" in standings()
    time.passes(0.2)
    assert "after 2 hands<" in standings()


def test_names_and_thoughts_pass_the_filter_and_a_mute_takes_hold_at_once(model):
    model.script('{"action": "call", "reason": "This is bullshit, I call."}')
    rude = Entrant(Player("xX_wanker_Xx", "#ffffff", "spark", "chart", "wanker's"), entrant_for("petey").recipe)
    game = featured(open_game([rude, entrant_for("model:talker")], cash(1), "test"))
    finish(game)
    studio.replay(game.hands.get())

    async def watch():
        async with overlay() as page, overlay("standings/") as standings:
            assert (await page.cued())["cue"]["scene"] == "replay"
            assert "Seat 1" in (await standings.cued())["board"]
            assert "This is •••, I call." in str(page.heard)
            assert "wanker" not in str(page.heard + standings.heard)
            assert "bullshit" not in str(page.heard)

            await sync_to_async(studio.mute)("talker")
            again = await page.until(lambda message: message.get("refilter"))
            assert "I call" not in str([again, await page.until(lambda message: "frames" in message)])

    async_to_sync(watch)()


def test_the_booth_speaks_of_the_frame_on_screen_and_spends_tokens_only_on_air(model, monkeypatch):
    program("espeak-ng")
    monkeypatch.setenv("LEAGUE_BOOTH_MODEL", "talker")
    model.script('{"text": "Here we go!"}')
    game = featured(step(seat("moose", "petey"), 2))
    dealt = log.aired(game).filter(type="to_act").first().seq - 1

    async def watch():
        async with overlay("table/") as page:
            assert (await page.cued())["cue"]["current"]
            welcome = await page.ask(game.id, 1, voice=True)
            assert welcome["chosen"]["line"]["topic"] == "welcome"
            assert base64.b64decode(welcome["wav"]).startswith(b"RIFF")
            opening = await page.ask(game.id, dealt, after=welcome["chosen"]["began"])
            assert (opening["chosen"]["line"]["topic"], opening["wav"]) == ("first_hand", None)
            assert await page.ask(game.id, dealt, after=opening["chosen"]["began"]) is None
            assert await page.ask("another", dealt) is None
            assert not model.requests

            await sync_to_async(studio.set_on_air)(True)
            await sync_to_async(studio.announce)("Stay with us.")
            cue = (await page.cued())["cue"]
            assert (await page.ask(cue["announcement"]))["chosen"]["line"]["text"] == "Stay with us."
            monkeypatch.setattr(live, "MODEL_S", 60)
            for _ in range(2):
                assert (await page.ask(game.id, dealt, after=1))["chosen"]["line"]["text"] == "Here we go!"
            assert len(model.requests) == 1

            await sync_to_async(studio.mute_booth)(True)
            await page.cued()
            assert await page.ask(game.id, dealt) is None

    async_to_sync(watch)()


def test_the_rail_keeps_its_delay_and_is_not_called_live(command, time):  # noqa: F811
    command("tournament", "--serve", "--charts-only", "--players", 12, "--delay", 60)
    tournament = reels.on_the_rail()
    running.step(tournament.id)
    first = tournament.rounds.first()
    assert cues.look("rail").reel is None
    time.now = first.airs_at
    cues._scene.cache_clear()
    sight = cues.look("rail")
    assert (sight.cue.status, sight.reel.frames[0].hand) == ("delayed", first.featured)
    assert sight.reel.starts_at == first.airs_at.timestamp()
    assert "12 of 12 left" in sight.board


def test_the_up_next_card_and_its_line_come_from_the_station():
    studio.cut_to("next")
    Station.change(on_since=timezone.now())
    sight = cues.look(None)
    assert "Up next" in sight.board
    assert sight.announcement.text
    assert not cues.look("closing").announcement  # It is not the scene on air.


@pytest.mark.parametrize("scene", studio.SCENES)
def test_every_scene_has_an_address_and_something_to_show_in_an_empty_league(client, scene):
    assert client.get(f"/overlay/{scene}/").status_code == 200
    assert scene == "table" or "<h1>" in cues.look(scene).board
    assert reels.on_the_rail() is None


def test_the_studio_obeys_the_command_line(command):
    with pytest.raises(InputError, match="No game is featured"):
        command("studio", "replay")
    featured(finish(seat("moose", "petey")))
    assert command("studio", "replay", "--mute", "moose") == {
        "scene": "replay",
        "muted": ["Moose"],
        "booth": True,
        "poll": None,
    }
    with pytest.raises(InputError, match="No player is called 'Mose'"):
        command("studio", "--mute", "Mose")
    Resident.objects.create(name="Mose", origin="challenger", arrived=0)  # On the floor alone, where clips are cut too.
    assert command("studio", "--mute", "mose")["muted"] == ["Moose", "Mose"]
    with pytest.raises(InputError, match=r"Hand 9 .* has not aired"):
        command("studio", "replay", "--hand", 9)
