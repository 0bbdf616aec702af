import numpy as np
import pytest

from engine.cards import COMBO_INDEX, parse_cards
from engine.grades import grade
from engine.log.events import Line, Verdict
from engine.rules.betting import CALL, FOLD, Action
from solver.book import streets
from solver.book.grading import grade_hand
from solver.book.verdicts import Question, final_verdict, first_verdict, live_verdicts, playing_verdict, solvable
from tests.support.hands import deal, random_action, random_hand, recorded, seen_by_actor

# A four-bet pot, whose narrow ranges and short stacks solve quickly. Player 0 is the big blind.
FOUR_BET = "raise 25, raise 100, raise 240, call"
BOARD = "Ks9s4d2h7c"


def never():
    return False


@pytest.fixture(autouse=True)
def no_solves_kept():
    streets._kept.clear()


def hand(holes, play):
    return deal([1000, 1000], holes, BOARD, f"{FOUR_BET}, {play}")


def seen(holes, play):
    return seen_by_actor(hand(holes, play))


def test_before_the_flop_the_verdict_is_the_books():
    verdict = first_verdict(seen_by_actor(deal([1000] * 6, "2c3d 2d3h AsAd")))
    fold, *_, best = sorted(verdict.lines, key=lambda line: line.ev)
    assert verdict.basis == "book" and verdict.notes == ("6 seats, 100 bb, cash",)
    assert best.verb == "raise" and best.ev > 30 and fold.frequency == 0


def test_live_verdicts_tighten_and_ignore_the_rivals_real_cards():
    verdicts = list(live_verdicts(seen("AcKd QsQd", ""), never))
    streets._kept.clear()
    assert verdicts == list(live_verdicts(seen("AcKd 3c5d", ""), never))
    errors = [verdict.exploitability for verdict in verdicts]
    assert errors == sorted(errors, reverse=True) and errors[-1] <= 2 and verdicts[-1].basis == "solved"


def test_both_seats_and_later_decisions_share_one_solve():
    for play in ("", "check", "check, raise 200"):
        *_, verdict = live_verdicts(seen("AcKd 3c5d", play), never)
    assert len(streets._kept) == 1 and "read at the nearest size solved" in verdict.notes


def test_an_interrupted_solve_ends_where_an_unbroken_one_does():
    decision, asked = seen("AcKd QsQd", ""), iter(range(99))
    list(live_verdicts(decision, lambda: next(asked) > 6))
    resumed = playing_verdict(decision, (), never)
    streets._kept.clear()
    assert resumed == playing_verdict(decision, (), never)


def test_ranges_narrow_through_the_solve_of_the_street_before():
    def weight(play, cards):
        ranges = Question(seen("JcJd QsQd", play), (), never, 0).ranges()
        assert not ranges.assumed
        return ranges.weights[0, COMBO_INDEX[tuple(parse_cards(cards))]] / ranges.weights[0].sum()

    assert weight("check, raise 190, call", "AhQh") < weight("check, check", "AhQh") / 3


def test_a_live_turn_after_an_unsolved_flop_says_so_until_the_flop_is_solved_too():
    first, *_, last = live_verdicts(seen("AcKd QsQd", "check, check"), never)
    assert (first.basis, first.notes[0], last.basis) == ("ranges assumed", "the flop was not solved", "solved")


def test_a_hand_outside_its_range_is_priced_by_best_response_at_the_real_size():
    verdict = final_verdict(seen("KdKh 3c5d", "check, check, check, check, raise 137"), [], never)
    fold, call, *_ = verdict.lines
    assert (fold.ev, call.ev, call.frequency) == (0, -137, 0) and verdict.final
    assert "this hand is outside its solved range" in verdict.notes


def test_a_hand_outside_its_range_is_worth_what_it_would_be_inside():
    decision = seen("AcKd QsQd", "check, check, check, check")
    next(live_verdicts(decision, never))
    solver = next(iter(streets._kept.values())).solver
    inside = solver.strategy()
    assert np.allclose(solver.strategy((), outsiders=inside.combos[:5]).evs, inside.evs[:, :5], atol=0.01)


def test_a_line_no_solve_would_take_is_priced_on_assumed_ranges():
    decision = seen_by_actor(deal([9000, 9000], "3c5d KdKh", BOARD, "raise 25, call" + ", check" * 4 + ", raise 8975"))
    verdict = next(live_verdicts(decision, never))
    assert "a solve seldom takes this line" in verdict.notes and verdict.lines[1].frequency == 1


def test_solved_lines_are_legal_whatever_the_stacks():
    solved = 0
    for seed in range(250):
        played, rng = random_hand(seed)
        while not played.dealer.over:
            decision = seen_by_actor(played.dealer)
            if solvable(decision) and decision.street == "river":
                verdict = next(live_verdicts(decision, never))
                assert not any(decision.legal.refusal(Action(line.verb, line.to)) for line in verdict.lines), seed
                assert sum(line.frequency for line in verdict.lines) == pytest.approx(1, abs=0.01), seed
                solved += 1
            played.dealer.act(random_action(decision.legal, rng))
    assert solved > 10


def test_grading_a_hand_takes_one_solve_a_street_and_finds_the_blunder():
    dealer = hand("KdKh AcQd", "check, raise 111, call, check, check, check, raise 222, fold")
    *earlier, last = grade_hand("cash", recorded(dealer), [0, 1])
    unforced = [solve for solve in streets._kept.values() if len(solve.solver.spot.tree.edges) > 1]
    assert len(unforced) == 3 and len(earlier) == 11
    assert last.grade.name == "blunder" and last.grade.loss_bb > 90
    assert 111 in [line.to for line in earlier[5].verdict.lines]


def test_a_rounded_size_that_would_end_the_street_early_is_solved_as_bet():
    play = "raise 500, call" + ", check" * 4 + ", raise 650, raise 1300, raise 1450"
    verdict = next(live_verdicts(seen_by_actor(deal([1950, 1950], "AcKd QsQd", BOARD, play)), never))
    assert [line.verb for line in verdict.lines] == ["fold", "call"]


def test_a_hands_earlier_streets_are_kept_whatever_their_size(monkeypatch):
    monkeypatch.setattr(streets, "KEPT_BYTES", 0)
    for play in ("check, check, check, check", "check, check, check, check, raise 77"):
        playing_verdict(seen("AcKd QsQd", play), (), never)
    assert sorted(len(solve.solver.spot.board) for solve in streets._kept.values()) == [3, 4, 5]


def test_a_solve_after_an_open_limp_says_its_ranges_are_assumed():
    verdict = next(live_verdicts(seen_by_actor(deal([1000] * 3, play="call, fold, check" + ", check" * 4)), never))
    assert verdict.basis == "ranges assumed" and verdict.notes[0] == "the preflop line is off the tables"


def test_an_open_shove_is_graded_at_its_own_size():
    (shove,) = grade_hand("cash", recorded(deal([1000] * 6, "2c3d 2d3h Kc8d", play="raise 1000")), [2])
    assert shove.verdict.lines[shove.grade.line].to == 1000 and shove.grade.loss_bb > 1


def test_a_multiway_decision_has_no_solution():
    *_, last = grade_hand("cash", recorded(deal([500] * 3, play="call, call, check, check")), [0])
    assert (last.grade.name, last.grade.loss_bb, last.verdict.basis) == ("no solution", None, "ranges assumed")


@pytest.mark.parametrize(
    ("frequency", "ev", "name", "loss"),
    [
        (0.3, 400, "best", 0),
        (0, 495, "best", 0.05),
        (0, 480, "inaccuracy", 0.2),
        (0, 450, "mistake", 0.5),
        (0, 200, "blunder", 3),
    ],
)
def test_the_published_thresholds(frequency, ev, name, loss):
    lines = Line("call", 0, frequency, ev), Line("raise", 900, 1 - frequency, 500)
    given = grade(Verdict(0, "solved", lines, error=10), CALL, 100)
    assert (given.name, given.loss_bb, given.error_bb) == (name, loss, 0.1)


def test_a_size_or_an_action_that_was_not_priced_gets_no_grade():
    verdict = Verdict(0, "solved", (Line("call", 0, 0, 1), Line("raise", 900, 1, 5)), error=1, effective=900)
    names = [grade(verdict, action, 100).name for action in (Action("raise", 400), FOLD, Action("raise", 5000))]
    assert names == ["no solution", "no solution", "best"]
