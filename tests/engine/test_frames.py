import pytest

from engine.errors import InputError
from engine.frames import frame, frames
from engine.ghost import ghost_line
from engine.log import events as ev
from engine.log.audience import SHOW
from tests.support.hands import deal, opening_for, played_out, recorded


def numbered(events, seats):
    return list(enumerate([opening_for(seats), *events], 1))


def test_every_frame_accounts_for_every_chip():
    for seed in range(300):
        hand = played_out(seed)
        drawn = list(frames(numbered(hand.events, len(hand.setup.stacks)), SHOW, after=1))
        for table in drawn:
            assert sum(seat.stack for seat in table.seats) + table.pot == sum(hand.setup.stacks)
            assert sum(table.pots) + sum(seat.wager for seat in table.seats) == table.pot
        assert tuple(seat.stack for seat in drawn[-1].seats) == hand.dealer.stacks


def test_a_late_viewer_sees_the_same_table():
    hand = played_out(7)
    events = numbered(hand.events, len(hand.setup.stacks))
    for table in frames(events, SHOW):
        assert frame(events[: table.seq], SHOW) == table


def test_pot_odds_leave_out_what_a_short_stack_cannot_win():
    table = frame(numbered(recorded(deal([500, 60, 500], play="raise 500, fold")), 3), SHOW)
    assert (table.to_call, table.pot_odds) == (50, 0.4)


@pytest.mark.parametrize(("error", "loss", "name"), [(1, 4, "blunder"), (None, None, "no solution")])
def test_only_a_verdict_that_knows_its_error_grades_an_action(error, loss, name):
    *before, folded = recorded(deal([500] * 3, play="fold"))[:-1]
    verdict = ev.Verdict(2, "solved", (ev.Line("fold", 0, 0, 0), ev.Line("call", 0, 1, 40)), error)
    grade = frame(numbered([*before, verdict, folded], 3), SHOW).grade
    assert (grade.line, grade.loss_bb, grade.name) == (0, loss, name)


def test_stopping_a_game_gives_back_the_chips_of_the_hand_in_play():
    events = [*recorded(deal([500] * 3, play="raise 200")), ev.GameClosed("stopped")]
    assert [seat.stack for seat in frame(numbered(events, 3), SHOW).seats] == [500] * 3


def test_a_ghost_line_keeps_the_deck_and_the_play_up_to_the_fold():
    for seed in range(200):
        hand = played_out(seed)
        real = ev.each(hand.events, ev.Acted)
        for at, fold in [(at, acted) for at, acted in enumerate(real) if acted.verb == "fold"]:
            ghost = ghost_line(hand.events, fold.seat)
            actions = ev.each(ghost, ev.Acted)
            assert actions[:at] == real[:at] and (actions[at].seat, actions[at].verb) == (fold.seat, "call")
            assert ev.each(ghost, ev.HoleCards) == ev.each(hand.events, ev.HoleCards)
            assert all(
                a == b for a, b in zip(ev.each(ghost, ev.BoardDealt), ev.each(hand.events, ev.BoardDealt), strict=False)
            )
            assert sum(ghost[-1].stacks) == sum(hand.setup.stacks)


def test_a_ghost_line_needs_the_revealed_seed():
    with pytest.raises(InputError, match="not been revealed"):
        ghost_line(recorded(deal([500] * 3, play="fold")), 2)
