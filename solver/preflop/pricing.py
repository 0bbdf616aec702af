"""A rough price for any preflop action, from pot odds and ranges.

It is too crude to stand alone. It is used as a difference: at the real table, less at the solved one.
"""

from functools import reduce

import numpy as np

from engine.compiled import Floats, Ints
from engine.rules import kernel as rules
from engine.rules.betting import MOVES, Action
from solver.preflop.matchups import DEALT, equity, facing, standing
from solver.preflop.realisation import against_both, depth, edges

FOLDS_PER_ODDS = 1.6  # A rival who needs a third of the pot to call folds about half the time.


def rough(state: Ints, action: Action, hand: int, ranges: dict[int, Floats]) -> float:
    """Big blinds, counted from folding. `ranges` are of the rivals in the pot; everyone else is taken to fold."""
    actor, after = int(state[rules.ACTOR]), state.copy()
    rules.act(after, MOVES[action.verb], action.to)
    paid = state[rules.STACK + actor] - after[rules.STACK + actor]
    all_in = {rival: held for rival, held in ranges.items() if not after[rules.STACK + rival]}
    able = [rival for rival in ranges if rival not in all_in]
    if action.verb != "raise" or not able:
        won = _collected(after, actor, hand, ranges)
    else:
        rival = max(able, key=lambda each: after[rules.WAGER + each])
        price = rules.to_call(after, rival)
        unmatched = after[rules.BET] - after[rules.WAGER + rival] - price
        folds = FOLDS_PER_ODDS * price / (rules.pot(after) - unmatched + price)
        called = _collected(after, actor, hand, all_in | {rival: _best_part(ranges[rival], 1 - folds)})
        won = folds * _collected(after, actor, hand, all_in) + (1 - folds) * called
    return float((won - paid) / state[rules.BIG_BLIND])


def _best_part(weights: Floats, part: float) -> Floats:
    order = np.argsort(standing())
    dealt = (weights * DEALT)[order]
    kept = np.empty_like(weights)
    kept[order] = np.clip((part * dealt.sum() - dealt.cumsum()) / dealt + 1, 0, 1)
    return weights * kept


def _collected(state: Ints, actor: int, hand: int, ranges: dict[int, Floats]) -> float:
    """The actor's part of each pot, once these rivals have called and the others have folded."""
    final = state.copy()
    for player in range(state[rules.PLAYERS]):
        final[rules.FOLDED + player] = player != actor and player not in ranges
        if player in ranges:
            price = min(state[rules.BET] - state[rules.WAGER + player], state[rules.STACK + player])
            final[rules.STACK + player] -= price
            final[rules.STAKE + player] += price
    left, shares = depth(1.0 * min(final[rules.STACK + each] for each in (actor, *ranges)) / rules.pot(final)), {}
    for rival, weights in ranges.items():
        chances = facing()[hand] * weights
        shares[rival] = float(chances @ (equity()[hand] + left * edges()[actor > rival][hand]) / chances.sum())
    won, (stake, size) = 0.0, rules.next_pot(final, rules.NOBODY)
    while rules.NOBODY != stake <= final[rules.STAKE + actor]:
        contesting = [share for rival, share in shares.items() if final[rules.STAKE + rival] >= stake]
        won += size * (reduce(against_both, contesting) if contesting else 1)
        stake, size = rules.next_pot(final, stake)
    return won
