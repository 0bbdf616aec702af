import pytest
from solver.book.live import solvable, solved_verdicts

from engine.cards import parse_cards
from engine.rules.betting import Action
from solver.book.estimate import estimate
from solver.equity import equities, win_chances
from tests.support.hands import deal, random_action, random_hand, recorded, seen_by_actor

TO_THE_RIVER = "raise 25, call" + ", check" * 4


def never():
    return False


def river(holes, play=""):
    return seen_by_actor(deal([1000, 1000], holes, "Ks9s4d2h7c", f"{TO_THE_RIVER},{play}"))


def test_equity_matches_the_published_figure():
    holes = [parse_cards("AhKh"), parse_cards("QsQd")]
    assert equities(holes)[0] == pytest.approx(0.462144572, abs=1e-9)
    assert equities(holes, samples=10_000)[0] == pytest.approx(0.462, abs=0.02)


def test_win_chances_take_folded_cards_out_of_the_deck():
    dealer = deal([500] * 3, "AsAd KsKd KhKc", "2h7c9d", "fold, call, check")
    assert win_chances(recorded(dealer)).chances == (1, 0, None)


def test_every_decision_gets_an_estimate_over_legal_actions():
    for seed in range(40):
        hand, rng = random_hand(seed)
        while not hand.dealer.over:
            seen = seen_by_actor(hand.dealer)
            verdict = estimate(seen)
            assert verdict.basis == "ranges assumed" and verdict.exploitability is None
            assert not any(seen.legal.refusal(Action(line.verb, line.to)) for line in verdict.lines)
            assert sum(line.frequency for line in verdict.lines) == pytest.approx(1, abs=0.01)
            hand.dealer.act(random_action(seen.legal, rng))


def test_an_estimate_prices_a_call_at_its_share_of_the_pot():
    verdict = estimate(seen_by_actor(deal([100, 100], "AsAd", play="raise 100")))
    fold, call = verdict.lines
    assert fold.ev == 0 and call.ev == pytest.approx(200 * verdict.equity - 90, abs=0.2) and 0.8 < verdict.equity < 0.88


def test_a_solve_is_for_two_players_who_began_the_street_alone():
    def can_solve(play):
        return solvable(seen_by_actor(deal([500] * 3, play=play)))

    assert can_solve("fold, call, check")
    assert not any(map(can_solve, ["fold", "call, call, check", "call, call, check, raise 20, fold"]))


def test_solved_verdicts_tighten_and_ignore_the_rivals_real_cards():
    verdicts = list(solved_verdicts(river("Kd9d AsAd"), never))
    assert verdicts == list(solved_verdicts(river("Kd9d 3c5d"), never))
    errors = [verdict.exploitability for verdict in verdicts]
    assert errors == sorted(errors, reverse=True) and errors[-1] <= 0.5 and verdicts[-1].basis == "solved"


def test_a_hand_outside_its_range_facing_a_size_outside_the_tree_is_priced():
    *_, verdict = solved_verdicts(river("KdKh 3c5d", "raise 37"), never)
    fold, call, *_ = verdict.lines
    assert verdict.basis == "solved" and fold.ev == 0 and -37 <= call.ev < -36 and call.frequency == 0


def test_a_line_no_solve_would_take_is_labelled_as_assumed():
    seen = seen_by_actor(deal([9000, 9000], "3c5d KdKh", "Ks9s4d2h7c", f"{TO_THE_RIVER}, raise 8975"))
    *_, verdict = solved_verdicts(seen, never)
    assert verdict.basis == "ranges assumed" and verdict.lines[1].frequency == 1


def test_solved_lines_are_legal_whatever_the_stacks():
    solved = 0
    for seed in range(400):
        hand, rng = random_hand(seed)
        while not hand.dealer.over:
            seen = seen_by_actor(hand.dealer)
            for verdict in solved_verdicts(seen, never) if solvable(seen) and seen.street == "river" else ():
                assert not any(seen.legal.refusal(Action(line.verb, line.to)) for line in verdict.lines), seed
                assert sum(line.frequency for line in verdict.lines) == pytest.approx(1, abs=0.01), seed
                solved += 1
            hand.dealer.act(random_action(seen.legal, rng))
    assert solved > 20
