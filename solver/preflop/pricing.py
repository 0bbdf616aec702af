"""A rough price for any preflop action, from pot odds and ranges.

It is too crude to stand alone. It says how much an action's EV differs between the real table and the solved one.
"""

from collections.abc import Collection, Sequence
from functools import reduce

import numpy as np

from engine.compiled import Floats, Ints
from engine.rules import kernel as rules
from engine.rules.betting import MOVES, Action
from solver.icm import chip_worth, icm
from solver.preflop.matchups import DEALT, equity, facing, standing
from solver.preflop.realisation import against_both, depth, edges

# A raised rival folds just often enough that a bluff breaks even. Its share of the pot if called: all in, and deep.
BLUFF_SHARES = (0.38, 0.2)


class Pricer:
    """One hand at one decision. `ranges` are of the rivals in the pot; everyone else is taken to fold."""

    def __init__(self, state: Ints, hand: int, ranges: dict[int, Floats], prizes: Sequence[float]) -> None:
        self.state, self.hand, self.ranges, self.prizes = state, hand, ranges, prizes
        self.actor, self.players = int(state[rules.ACTOR]), int(state[rules.PLAYERS])
        self.leader = max(ranges, key=lambda rival: state[rules.WAGER + rival])
        starts = (state[rules.STACK :][: self.players] + state[rules.STAKE :][: self.players] + 1e-3).tolist()
        self.chip_worth = chip_worth(starts, prizes, self.actor) if prizes and self.players > 2 else 0
        self.folding = float(state[rules.STACK + self.actor])
        if self.chip_worth:
            self.folding = self._standing(self._called(state, ranges), winner=self.leader)

    def price(self, action: Action) -> float:
        """Big blinds, counted from folding."""
        after = self.state.copy()
        rules.act(after, MOVES[action.verb], action.to)
        all_in = {rival: held for rival, held in self.ranges.items() if not after[rules.STACK + rival]}
        able = [rival for rival in self.ranges if rival not in all_in]
        if action.verb != "raise" or not able:
            worth = self._showdown(after, self.ranges)
        else:
            rival = max(able, key=lambda each: (after[rules.WAGER + each], after[rules.STACK + each]))
            price, pot = rules.to_call(after, rival), rules.pot(self.state)
            risk = after[rules.WAGER + rival] + price - self.state[rules.WAGER + self.actor]
            behind = int(min(after[rules.STACK + self.actor], after[rules.STACK + rival] - price))
            bluff_share = float(np.interp(depth(behind / int(pot + risk + price)), (0, 1), BLUFF_SHARES))
            caught = max(0.0, risk - bluff_share * (pot + risk + price))
            folds = caught / (caught + pot)
            called = self._showdown(after, all_in | {rival: _best_part(self.ranges[rival], 1 - folds)})
            worth = folds * self._showdown(after, all_in) + (1 - folds) * called
        return float((worth - self.folding) / self.state[rules.BIG_BLIND])

    def is_ahead(self) -> bool:
        chances = facing()[self.hand] * self.ranges[self.leader]
        return bool(chances @ equity()[self.hand] > chances.sum() / 2)

    def _called(self, state: Ints, rivals: Collection[int]) -> Ints:
        """The table once these rivals have called and the others have folded."""
        final = state.copy()
        for player in range(self.players):
            final[rules.FOLDED + player] = player != self.actor and player not in rivals
        for rival in rivals:
            price = min(state[rules.BET] - state[rules.WAGER + rival], state[rules.STACK + rival])
            final[rules.STACK + rival] -= price
            final[rules.STAKE + rival] += price
        return final

    def _showdown(self, state: Ints, ranges: dict[int, Floats]) -> float:
        """What the actor can expect to be left with, in chips or their equivalent."""
        actor, final, shares = self.actor, self._called(state, ranges), {}
        left = depth(int(min(final[rules.STACK + each] for each in (actor, *ranges))) / rules.pot(final))
        for rival, weights in ranges.items():
            chances, share = (
                facing()[self.hand] * weights,
                equity()[self.hand] + left * edges()[actor > rival][self.hand],
            )
            shares[rival] = float(chances @ share / chances.sum())
        safe, contested, won = int(final[rules.STACK + actor]), 0, 0.0
        stake, size = rules.next_pot(final, rules.NOBODY)
        while rules.NOBODY != stake <= final[rules.STAKE + actor]:
            if against := [share for rival, share in shares.items() if final[rules.STAKE + rival] >= stake]:
                contested, won = contested + size, won + size * reduce(against_both, against)
            else:
                safe += size
            stake, size = rules.next_pot(final, stake)
        if not self.chip_worth:
            return safe + won
        winning = self._standing(final, winner=actor)
        losing = self._standing(final, winner=self.leader) if contested else winning
        return losing + (winning - losing) * won / max(1, contested)

    def _standing(self, final: Ints, winner: int) -> float:
        """The actor's share of the prizes if this player wins, in chips. An actor who does not win comes last."""
        settled, strengths = final.copy(), np.ones(self.players, np.int64)
        strengths[self.actor] = 0
        strengths[winner] = 2
        rules.settle(settled, strengths, np.empty((self.players, self.players), np.int64))
        return icm(settled[rules.STACK :][: self.players].tolist(), self.prizes)[self.actor] / self.chip_worth


def _best_part(weights: Floats, part: float) -> Floats:
    order = np.argsort(standing())
    dealt = (weights * DEALT)[order]
    kept = np.empty_like(weights)
    kept[order] = np.clip((part * dealt.sum() - dealt.cumsum()) / dealt + 1, 1e-6, 1)
    return weights * kept
