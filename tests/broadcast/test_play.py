import json
import re
from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.db import OperationalError
from django.utils import timezone
from playwright.sync_api import expect

from broadcast.play.sockets import Player
from engine.log import events as ev
from engine.log.audience import SHOW
from engine.log.verify import verify
from league.games import feed
from league.games.exports import export
from league.games.turns import take_turn
from league.models import Game
from tests.support.games import finish, logged, seat
from tests.support.rooms import PASSWORD, Owner, run_house
from tests.support.secrets import cards_in


@pytest.fixture
def ann(db, settings):
    settings.LEAGUE_PACE = 0
    return Owner("ann")


def sit_down(owner, *opponents, seats=2):
    sat = owner.site.post("/play/", {"seats": seats, "hands": 10, "opponents": opponents})
    return sat.url.split("/")[2]


def click(owner, game, action):
    body = {"action": action, "expected_version": game.version}
    return owner.site.post(f"/play/{game.id}/act/", body, "application/json")


def from_the_chair(owner, game):
    socket = Player()
    socket.game_id, socket.owner_id, socket.sent_through = game.id, owner.user.pk, None
    return socket.news()


def test_the_house_fills_empty_chairs_and_a_person_has_one_table(ann):
    first, second = sit_down(ann, "moose"), sit_down(ann, "machine", "petey", seats=6)
    names = [chair.name for chair in Game.objects.get(id=second).seats.all()]
    assert names[:3] == ["ann", "The Machine", "Petey"] and len(set(names)) == 6
    assert Game.objects.get(id=first).closed_at and second not in ann.site.get("/games/").text
    assert "room for 1" in ann.site.post("/play/", {"seats": 2, "hands": 10, "opponents": ["rose", "moose"]}).text
    assert Owner().site.post("/play/", {"seats": 2, "hands": 10}).url.startswith("/account/sign-in/")


def test_a_waiting_rooms_page_moves_on_when_the_room_starts_or_closes(ann):
    begun, shut = ann.create(), ann.create()
    ann.site.post(f"/rooms/{begun}/sit/")
    ann.post(f"rooms/{begun}/house", mind="machine")
    for room, step in ((begun, "start"), (shut, "close")):
        assert "HX-Refresh" not in ann.site.get(f"/rooms/{room}/", headers={"HX-Request": "true"})
        ann.post(f"rooms/{room}/{step}")
        assert "HX-Refresh" in ann.site.get(f"/rooms/{room}/", headers={"HX-Request": "true"})
    assert ann.site.get(f"/rooms/{begun}/").url == f"/play/{begun}/"
    assert "stopped before it started" in ann.site.get(f"/rooms/{shut}/").text


def test_nothing_shows_a_person_more_than_their_chair_until_the_hand_is_over(ann, model, monkeypatch):
    monkeypatch.setenv("OPENAI_PLAYER2", "caller")
    model.script('{"action": "call", "reason": "canary-thought"}')
    game, bob = run_house(sit_down(ann, "professor")), Owner("bob")
    assert click(bob, game, {"type": "check"}).status_code == bob.site.get(f"/play/{game.id}/").status_code == 404
    while game.hand_number == 1:
        pages = [f"/games/{game.id}/{page}" for page in ("", "hands/1/", "hands/1/deck/")]
        pages += [f"/play/{game.id}/", f"/play/{game.id}/report/", f"/api/v1/games/{game.id}/hands/1"]
        exports = ("".join(export(game, format, SHOW, 0)) for format in ("jsonl", "phh", "pokerstars", "ohh"))
        text = "\n".join([from_the_chair(ann, game), feed.update(game, None), *exports])
        text += "\n".join(ann.site.get(page).text for page in pages)
        board = {card for dealt in logged(game, ev.BoardDealt) for card in dealt.cards}
        assert cards_in(text) == {*logged(game, ev.HoleCards)[0].cards, *board}
        assert not re.search(f'canary-thought|"frequency":|"chance":\\d|{game.master_seed}', text)
        assert click(ann, game, {"type": "check"}).status_code == 200
        assert click(ann, game, {"type": "check"}).status_code == 409
        game = run_house(game.id)
    report = ann.site.post(f"/play/{game.id}/leave/", follow=True).text
    assert "canary-thought" in report and "still to be graded" in report
    assert bob.site.get(f"/play/{game.id}/report/").status_code == 404


def test_a_seats_socket_that_cannot_read_the_table_closes_so_that_the_page_calls_again(
    transactional_db, ann, monkeypatch
):
    route, headers = {"kwargs": {"game_id": sit_down(ann, "moose")}}, [(b"origin", b"http://a"), (b"host", b"a")]
    monkeypatch.setattr(Player, "news", Mock(side_effect=OperationalError))

    @async_to_sync
    async def heard():
        scope = {"type": "websocket", "url_route": route, "user": ann.user, "headers": headers}
        socket = ApplicationCommunicator(Player.as_asgi(), scope)
        await socket.send_input({"type": "websocket.connect"})
        said = [(await socket.receive_output(30))["type"] for _ in range(2)]
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return said

    assert heard() == ["websocket.accept", "websocket.close"]


def test_presets_are_legal_sizes_and_the_clock_plays_at_once_at_a_paced_table(ann, model, monkeypatch):
    monkeypatch.setenv("OPENAI_PLAYER2", "caller")
    game = run_house(sit_down(ann, "professor"))
    assert json.loads(from_the_chair(ann, game))["presets"] == {
        "Min": 200, "2.5×": 250, "3×": 300, "4×": 400, "All in": 10_000
    }  # fmt: skip
    click(ann, game, {"type": "raise", "to": 300})
    assert json.loads(from_the_chair(ann, run_house(game.id)))["presets"] == {
        "Min": 100, "⅓ pot": 200, "½ pot": 300, "¾ pot": 450, "Pot": 600, "All in": 9700
    }  # fmt: skip
    Game.objects.update(pace=1, due_at=timezone.now())
    timed_out = take_turn(game.id, Game.objects.get().version)
    assert logged(timed_out, ev.Acted)[-1].verb == "check" and json.loads(from_the_chair(ann, timed_out))["missed"] == 1
    assert verify(export(timed_out, "jsonl", SHOW), unfinished=True)


def test_a_delayed_hand_is_paced_for_its_audience_though_its_table_never_waited(db, model):
    game = finish(seat("machine", f"agent:{model.url}"))
    update = json.loads(feed.update(game, 1))
    turns = [frame for frame in update["frames"] if frame["step"] == "turn"]
    assert (game.pace, update["pace"]) == (0, 1) and turns and all(frame["hold_ms"] >= 900 for frame in turns)


def test_a_person_signs_up_and_plays_on_a_phone_by_touch_and_by_keys(page, league, model):
    model.answer = lambda request: json.dumps(
        {"action": "fold" if "call 101" in request["messages"][1]["content"] else "call", "reason": "<i>Too rich</i>"}
    )
    league.env |= model.env | {"LEAGUE_PACE": "0.05", "OPENAI_PLAYER2": "steady"}
    league.up("--no-show")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{league.url}/play/")
    page.get_by_role("link", name="Sign in to play").click()
    page.get_by_role("link", name="Make an account").click()
    for name, text in (("username", "ann"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={name}]", text)
    page.get_by_role("button", name="Make my account").click()
    page.get_by_role("checkbox", name="The Professor").check()
    page.get_by_role("button", name="Deal me in").click()

    raising = page.locator("[data-move=raise] span")
    expect(raising).to_have_text("Raise to 250")
    expect(page.locator(".console .clock")).to_have_text(re.compile(r"0:\d\d"))
    expect(page.get_by_role("img", name="Face down")).to_have_count(2)
    for part in ("[data-own] .hole", "[data-move=raise]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="4×").click()
    page.keyboard.press("ArrowUp")
    expect(raising).to_have_text("Raise to 500")
    page.get_by_role("slider").fill("10000")
    expect(raising).to_have_text("All in 10,000")
    page.get_by_label("Size in chips").fill("201")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome b")).to_have_text("Hand 1: you won 100 chips")
    expect(page.locator("[data-move=call] span")).to_have_text("Call 50")
    page.keyboard.press("f")
    expect(page.locator(".outcome")).to_contain_text("Hand 2: you lost 50 chipsUp 50 chips in all")

    page.get_by_role("button", name="Leave").click()
    expect(page.locator(".thoughts").first).to_contain_text("<i>Too rich</i>")
    expect(page.locator(".streets dt")).to_have_text(["Preflop"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    one_chip = "import('/static/broadcast/js/parts.js').then((parts) => parts.chips(1, {stakes: {big_blind: 100}}))"
    page.get_by_role("button", name="Display").click()
    page.get_by_role("button", name="Big blinds").click()
    assert page.evaluate(one_chip) == "0.01 bb"
