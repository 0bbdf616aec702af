import numpy as np
import pytest

from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import Action
from solver.icm import LADDER
from solver.preflop.lookup import advice, price, ranges
from tests.support.hands import random_action, random_hand


@pytest.mark.parametrize("ladder", [(), LADDER])
def test_any_decision_gets_legal_advice_and_ranges(ladder):
    for seed in sorted(range(80), key=lambda seed: random_hand(seed)[0].dealer.betting.players):
        hand, rng = random_hand(seed)
        while not hand.dealer.over:
            seen = observe("cash", hand.events, Memory())
            weights = ranges(seen, ladder)
            assert weights.shape == (len(seen.setup.order), 1326)
            assert (weights.max(axis=1) == 1).all() and weights.min() >= 0
            if seen.board:
                break
            lines = advice(seen, ladder).lines
            actions = [Action(line.verb, line.to) for line in lines]
            assert len(set(actions)) == len(actions)
            assert {action.verb for action in actions} == set(seen.legal.actions)
            assert not any(map(seen.legal.refusal, actions))
            assert sum(line.frequency for line in lines) == pytest.approx(1)
            assert all(line.frequency >= 0 and np.isfinite(line.ev) for line in lines)
            action = random_action(seen.legal, rng)
            assert price(seen, action, ladder) <= max(line.ev for line in lines)
            hand.dealer.act(action)
