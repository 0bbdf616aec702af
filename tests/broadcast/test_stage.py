import random
from typing import get_args

import pytest
from playwright.sync_api import expect

from broadcast.stage.look import STAGE
from broadcast.tape.camera import Camera
from broadcast.tape.edit import EditList, Kind, Row
from broadcast.tape.timeline import Timeline
from engine.frames import frames
from engine.log.audience import SHOW, chair
from engine.rules.betting import Action
from engine.rules.structure import Stakes
from solver.equity import with_win_chances
from tests.support.games import finish, seat
from tests.support.hands import deal, opening_for, recorded
from tests.support.needs import program

TINY = 160, 90
# Each rack's worth from the height of its meshes and the figure painted on them, and whose spot it stands on.
CHIPS_DRAWN = """async ([ms, seats]) => {
  const { CHIP } = await import("/static/broadcast/stage/chips.js");
  const { place } = await import("/static/broadcast/stage/plan.js");
  await look.draw(ms);
  const drawn = { stack: Array(seats).fill(0), bet: Array(seats).fill(0), elsewhere: 0 };
  for (const rack of look.props.getObjectByName("chips").children) {
    let worth = 0;
    for (const { geometry, material } of rack.children.filter((mesh) => mesh.material.userData.value)) {
      geometry.computeBoundingBox();
      worth += material.userData.value * Math.round(geometry.boundingBox.max.y / CHIP.thick);
    }
    const on = (spot) => drawn[spot].findIndex((_, seat) => place(seat, seats)[spot].distanceTo(rack.position) < 1e-6);
    const spot = ["stack", "bet"].find((name) => on(name) >= 0);
    if (spot) drawn[spot][on(spot)] += worth;
    else drawn.elsewhere += worth;
  }
  return drawn;
}"""
CARDS_DRAWN = """async (ms) => {
  await look.draw(ms);
  return look.props.getObjectByName("cards").children.map((card) => card.userData).filter((card) => "seat" in card);
}"""
TOLD = """async (ms) => {
  await look.draw(ms);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((part) => part.textContent);
  return { board: texts(".community > *").length, odds: texts(".contenders .odds"), made: texts(".contenders .made") };
}"""


def hand_of(seats, audience=SHOW):
    """Everybody is all in for a different amount, so there are side pots."""
    rng = random.Random(seats)
    stacks = sorted(rng.sample(range(900, 10 ** rng.randint(4, 8)), seats), reverse=True)
    dealer = deal(stacks, stakes=Stakes(75, 150, 150, True))
    while not dealer.over:
        legal = dealer.betting.legal()
        dealer.act(legal.passive if "raise" not in legal.actions else Action("raise", legal.max_raise_to))
    events = with_win_chances(recorded(dealer)) if seats == 2 else recorded(dealer)
    return list(frames(enumerate([opening_for(seats), *events], 1), audience, after=1))


@pytest.fixture(scope="module")
def edit():
    tape = Timeline(EditList(title="Test"))
    for shown in (hand_of(2), hand_of(10), hand_of(5, chair(1))):
        tape.cut("wide")
        for frame in shown:
            tape.show(frame, 2000)
    six = hand_of(6)
    for kind in get_args(Kind):
        frame = six[1] if kind == "decision" else six[-1]
        loser = min(range(6), key=lambda number: frame.seats[number].stack)
        rows = (Row("<b>Row</b>", "1", "note", frame.seats[0].player, 0.5),)
        tape.cut(kind, seat=loser if kind == "bust" else frame.subject, heading="<i>A</i>", caption="B", rows=rows)
        tape.show(frame)
    return tape.finish()


@pytest.fixture(scope="module")
def camera(edit):
    program("chromium", "chromium-browser", "google-chrome")
    with Camera(STAGE, edit, TINY) as camera:
        yield camera


def ask(camera, script, argument=None):
    return camera._do(lambda: camera.page.evaluate(script, argument))


def test_the_chips_drawn_add_up_to_each_stack_bet_and_pot(camera, edit):
    beats = [
        beat
        for beat in edit.beats
        if beat.start_ms < edit.shots[2].start_ms and beat.frame.step in ("deal", "action", "award")
    ]
    for beat in [*beats[:4], *beats[4::5], beats[-1]]:
        seats, pots = beat.frame.seats, sum(beat.frame.pots)
        in_flight, at_rest = (ask(camera, CHIPS_DRAWN, [beat.start_ms + ms, len(seats)]) for ms in (200, 1900))
        assert at_rest == {"stack": [s.stack for s in seats], "bet": [s.wager for s in seats], "elsewhere": pots}
        total = sum(at_rest["stack"] + at_rest["bet"]) + pots
        assert sum(in_flight["stack"] + in_flight["bet"]) + in_flight["elsewhere"] == total


def test_cards_leave_the_tray_in_deal_order_and_face_down(camera, edit):
    dealt = [ask(camera, CARDS_DRAWN, edit.shots[2].start_ms + ms) for ms in (0, 100, 400, 1100)]
    assert [[card["seat"] for card in cards] for cards in dealt] == [
        [],
        [0, 1],
        [0, 1, 2, 3, 4, 0],
        2 * [0, 1, 2, 3, 4],
    ]
    assert not any(card["name"] for card in dealt[-1])


def test_the_graphics_tell_nothing_of_a_card_until_it_is_face_up(camera, edit):
    streets = [beat for beat in edit.beats if beat.start_ms < edit.shots[1].start_ms and beat.frame.step == "board"]
    assert len(streets) == 3
    for beat, face_up_ms in zip(streets, (1060, 800, 800), strict=True):
        before, turning, up = (ask(camera, TOLD, beat.start_ms + ms) for ms in (-1, face_up_ms - 1, face_up_ms))
        assert turning == before and up["board"] == len(beat.frame.board)
        assert [int(odds.strip("~%")) for odds in up["odds"]] == [int(100 * s.chance + 0.5) for s in beat.frame.seats]


def test_the_same_time_gives_the_same_pixels_in_any_order(camera, edit):
    times = [300, edit.shots[1].start_ms + 4200, *(shot.start_ms + 500 for shot in edit.shots[3:])]
    first = {ms: camera.still(ms) for ms in times}
    random.Random(1).shuffle(times)
    assert [ms for ms in times if camera.still(ms) != first[ms]] == []
    assert len(set(first.values())) == len(times)
    assert ask(camera, "document.querySelectorAll('.banner i, .who b').length") == 0


def test_a_picture_that_is_held_would_not_have_changed(camera, edit):
    for shot in (shot for shot in edit.shots[3:] if shot.kind in ("set", "decision", "bust", "standings")):
        times = range(shot.start_ms, shot.start_ms + shot.ms, 100)
        moving = dict(zip(times, camera.moving(list(times)), strict=True))
        rests = max(ms for ms in times if moving[ms]) + 100
        assert rests < times[-1]
        early, rested, last = (hash(camera.still(ms)) for ms in (rests - 300, rests, times[-1]))
        assert early != rested == last, shot.kind


@pytest.mark.django_db
def test_only_a_hand_that_has_aired_is_on_the_stage(client):
    game = finish(seat("machine", "machine"))
    assert f"/games/{game.id}/hands/1/stage/" in client.get(f"/games/{game.id}/hands/1/").text
    assert client.get(f"/games/{game.id}/hands/1/stage/").status_code == 200
    assert client.get(f"/games/{game.id}/hands/2/stage/").status_code == 404
    for hidden in ({"seed_reveal": "public"}, {"seed_reveal": "", "aired_through": 3}):
        type(game).objects.update(**hidden)
        assert client.get(f"/games/{game.id}/hands/1/stage/").status_code == 404


def test_a_viewer_steps_through_a_hand_on_a_phone_or_is_told_why_not(page, league):
    game = league.json("play", "--seat", "moose", "petey", "--hands", 2, "--seed", "stage")["game"]
    league.up("--no-show")
    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{league.url}/games/{game}/hands/1/stage/")
    expect(page.locator(".theatre [role=status]")).to_have_text("Hand 1 is dealt")
    expect(page.get_by_role("button", name="Play", exact=True)).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".contenders .who")).to_have_text(["Moose", "Petey"])
    page.keyboard.press(" ")
    expect(page.locator(".headline")).to_have_text("Petey to act")
    page.keyboard.press("End")
    expect(page.locator(".banner")).to_contain_text("wins")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(f"{league.url}/games/{game}/overlay/stage/")
    expect(page.locator(".banner")).to_have_text("The game is over")
    expect(page.locator(".standby")).to_be_hidden()
    expect(page.locator(".spoken small")).to_have_text("From a template")

    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(f"{league.url}/games/{game}/hands/2/stage/")
    page.locator(".empty").get_by_role("link", name="flat replay").click()
    expect(page.locator(".headline")).to_have_text("Hand 2 is dealt")
