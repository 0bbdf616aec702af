import json

import pytest
from msgspec.structs import replace

from engine.errors import InputError
from engine.log import events as ev
from engine.log.audience import SHOW
from engine.log.tournament import lines
from engine.log.verify import BadLogError, verify
from league.games import feed, show
from league.games.exports import export
from league.games.turns import take_turn
from league.minds.lineup import entrant_for
from tests.support.games import logged
from tests.support.seasons import time  # noqa: F401

pytestmark = pytest.mark.django_db


@pytest.fixture
def play(time):  # noqa: F811
    """The show, with its default clock. Each call lets time pass, and offers it a step."""
    game = show.start_show([entrant_for("machine"), entrant_for("rose")])

    def play(seconds=10, until=lambda game: True):
        while True:
            time.passes(seconds)
            game.refresh_from_db()
            take_turn(game.id, game.version)
            game.refresh_from_db()
            if until(game):
                return game

    game.priced = False
    game.save(update_fields=["priced"])
    return play


def big_blinds(game):
    return [opened.setup.stakes.big_blind for opened in ev.each(logged(game), ev.HandOpened)]


def next_hand(play, seconds=10):
    number = play(0).hand_number
    return play(seconds, until=lambda game: game.hand_number > number)


def test_levels_follow_the_clock_and_a_replay_reads_them_from_the_log(play, command):
    play()
    command("clock", "hold")
    game = next_hand(play, seconds=1000)
    assert json.loads(feed.update(game, None))["table_clock"] == {"state": "held", "left_s": 900, "break_next": False}
    command("clock", "release")
    game = next_hand(play, seconds=1000)
    assert big_blinds(game) == [100, 100, 150]
    assert [said.change for said in logged(game, ev.ClockSet)] == ["level", "hold", "release", "level"]
    game = next_hand(play)
    assert verify(export(game, "jsonl", SHOW), unfinished=True).hands == 3

    events, level_up = logged(game), logged(game, ev.ClockSet)[3]
    for forged, fault in (([], "does not follow"), ([replace(level_up, level=3)], "level 1 to level 3")):
        at = events.index(level_up)
        with pytest.raises(BadLogError, match=fault):
            verify(lines([*events[:at], *forged, *events[at + 1 :]]), unfinished=True)


def test_a_pause_comes_between_actions_and_a_break_between_hands(play, admin_client):
    def order(name):
        return admin_client.post("/admin/league/game/", {"action": f"clock_{name}", "_selected_action": game.id})

    game = play()
    order("pause")
    version = game.version
    assert (play(5000).version, play(5000).status) == (version, "paused") and not logged(game, ev.Decided)
    order("resume")
    order("break")
    game = play(until=lambda game: game.clock.on_break)
    assert game.hands.count() == game.hand_number == 1
    assert json.loads(feed.update(game, None))["frames"][-1]["paused"] == "The players are on a break."
    assert play(299).hand_number == 1 and play(2).hand_number == 2 and big_blinds(game) == [100, 100]


def test_a_show_that_waits_for_no_audience_counts_hands(settings, command):
    settings.LEAGUE_PACE = 0
    show.start_show([entrant_for("machine"), entrant_for("rose")])
    with pytest.raises(InputError, match="Hands count"):
        command("clock", "hold")
