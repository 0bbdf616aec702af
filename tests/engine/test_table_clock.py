import pytest

from engine.errors import InputError
from engine.tournament.clock import Clock, Reading

START = 1000


def started(level_s=900):
    clock = Clock(level_s)
    assert [(said.change, said.level) for said in clock.between_hands(START)] == [("level", 1)] * bool(level_s)
    return clock


def changes(clock, after_s):
    return [said.change for said in clock.between_hands(START + after_s)]


def test_a_level_lasts_its_time_and_a_long_absence_skips_none():
    clock = started()
    assert changes(clock, 899) == [] and clock.reading(START + 899.5) == Reading("running", 0.5)
    assert changes(clock, 90_000) == ["level"] and (clock.level, clock.left_s) == (2, 900)


@pytest.mark.parametrize(("stop", "go"), [("pause", "resume"), ("hold", "release")])
def test_no_time_runs_off_a_paused_or_held_level(stop, go):
    clock = started()
    assert clock.obey(stop, START + 100).left_s == 800
    assert changes(clock, 5000) == [] and clock.stopped == (stop == "pause")
    clock.obey(go, START + 6000)
    assert changes(clock, 6799) == [] and changes(clock, 6800) == ["level"]


def test_a_break_begins_after_the_hand_can_be_paused_and_ends_by_itself():
    clock = started()
    clock.obey("break", START + 100, 300)
    assert not clock.stopped and clock.reading(START + 110) == Reading("running", 790, break_next=True)
    assert changes(clock, 120) == ["break begins"] and clock.reading(START + 220) == Reading("break", 200)
    clock.obey("pause", START + 220)
    clock.obey("resume", START + 1220)
    assert changes(clock, 1419) == [] and clock.stopped
    assert changes(clock, 1420) == ["break ends"] and (clock.stopped, clock.left_s) == (False, 780)


def test_an_order_that_changes_nothing_is_refused_with_its_cause():
    with pytest.raises(InputError, match="not paused"):
        started().obey("resume", START)
    with pytest.raises(InputError, match="Hands count"):
        started(0).obey("hold", START)
