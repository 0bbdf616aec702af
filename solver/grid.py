"""A decision by starting hand, as a 13x13 grid shows it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards import COMBO_MASKS, HAND_OF_COMBO, HANDS, mask
from engine.compiled import Ints
from engine.rules.betting import Action
from solver.postflop.solve import Strategy

COMBOS_PER_HAND = np.bincount(HAND_OF_COMBO)
Numbers = NDArray[np.float32] | NDArray[np.float64]


class Grid(NamedTuple):
    actions: list[Action]
    reach: Numbers  # How much of each hand gets here, from 0 to 1.
    frequencies: Numbers  # [action, hand]
    evs: Numbers
    combos: Ints = COMBOS_PER_HAND  # How many of each hand the board leaves.

    @property
    def overall(self) -> list[float]:
        """How often the whole range takes each action."""
        weights = self.reach * self.combos
        shares: list[float] = (self.frequencies @ weights / max(weights.sum(), 1e-12)).tolist()
        return shares

    def mixes(self) -> dict[str, list[float]]:
        return {HANDS[hand]: self.frequencies[:, hand].round(3).tolist() for hand in np.flatnonzero(self.reach > 1e-4)}


def grid_of(strategy: Strategy, board: list[int]) -> Grid:
    hands = HAND_OF_COMBO[strategy.combos]
    reach = np.bincount(hands, strategy.reach, len(HANDS))
    combos = np.bincount(HAND_OF_COMBO[COMBO_MASKS & mask(board) == 0], minlength=len(HANDS))

    def averaged(rows: Numbers) -> Numbers:
        totals = np.array([np.bincount(hands, strategy.reach * row, len(HANDS)) for row in rows])
        means: Numbers = totals / np.maximum(reach, 1e-30)
        return means

    return Grid(
        strategy.actions, reach / np.maximum(combos, 1), averaged(strategy.frequencies), averaged(strategy.evs), combos
    )


def labels(actions: list[Action], unit: int = 1, opened: bool = False) -> list[str]:
    verb = "raise to" if opened or any(action.verb in ("fold", "call") for action in actions) else "bet"
    return [f"{verb} {action.to / unit:.10g}" if action.to else action.verb for action in actions]
