import pytest

from engine.cards import parse_cards
from engine.rules.betting import Action
from solver.book.verdicts import first_verdict, solvable
from solver.equity import equities, win_chances
from tests.support.hands import deal, random_action, random_hand, recorded, seen_by_actor


def test_equity_matches_the_published_figure():
    holes = [parse_cards("AhKh"), parse_cards("QsQd")]
    assert equities(holes)[0] == pytest.approx(0.462144572, abs=1e-9)
    assert equities(holes, samples=10_000)[0] == pytest.approx(0.462, abs=0.02)


def test_win_chances_take_folded_cards_out_of_the_deck():
    dealer = deal([500] * 3, "AsAd KsKd KhKc", "2h7c9d", "fold, call, check")
    assert win_chances(recorded(dealer)).chances == (1, 0, None)


def test_every_decision_gets_a_verdict_at_once_over_legal_actions():
    for seed in range(40):
        hand, rng = random_hand(seed)
        while not hand.dealer.over:
            seen = seen_by_actor(hand.dealer)
            verdict = first_verdict(seen)
            assert (
                (verdict.basis, verdict.error) == ("ranges assumed", None) if seen.board else verdict.error is not None
            )
            assert not any(seen.legal.refusal(Action(line.verb, line.to)) for line in verdict.lines)
            assert sum(line.frequency for line in verdict.lines) == pytest.approx(1, abs=0.01)
            hand.dealer.act(random_action(seen.legal, rng))


def test_an_estimate_prices_a_call_at_its_share_of_the_pot():
    verdict = first_verdict(seen_by_actor(deal([100, 100], "2c3c KsKd", "Kh9s4d", "call, check, raise 90")))
    fold, call = verdict.lines
    assert fold.ev == 0 and call.ev == pytest.approx(200 * verdict.equity - 90, abs=0.2) and verdict.equity > 0.9


def test_a_solve_is_for_two_players_who_began_the_street_alone():
    def can_solve(play):
        return solvable(seen_by_actor(deal([500] * 3, play=play)))

    assert can_solve("fold, call, check")
    assert not any(map(can_solve, ["fold", "call, call, check", "call, call, check, raise 20, fold"]))
