"""A chart that stands in for a player whose strategy is unknown. The closer it is, the more luck can be removed."""

from collections.abc import Sequence

import numpy as np

from engine.charts import spots
from engine.charts.chart import machine
from engine.charts.play import POSTFLOP_SHAPE, PREFLOP_CELLS, cell_of
from engine.compiled import Floats
from engine.rules.betting import MOVES, Action, Betting

CHOICES = len(spots.CHOICES)
HABIT_PRIOR, CELL_PRIOR = 1.0, 2.0  # In decisions: how much evidence it takes to move halfway.
_SITUATIONS = np.indices(POSTFLOP_SHAPE)[1].ravel()
# Before the flop, first to bet after it, and facing a bet.
GROUPS = np.concatenate([np.zeros(PREFLOP_CELLS, dtype=np.int64), 1 + (_SITUATIONS >= spots.TINY_BET)])


class StandIn:
    """It starts as The Machine. It learns what the player does where The Machine would fold, say, then cell by cell."""

    def __init__(self) -> None:
        self.counts = np.zeros_like(machine().cells)

    def watch(self, betting: Betting, hole: Sequence[int], board: Sequence[int], action: Action) -> None:
        def apart(choice: int) -> tuple[bool, int]:
            move, to = spots.move_for(betting.state, choice)
            return move != MOVES[action.verb], abs(to - action.to)

        nearest = min((spots.CALL, spots.FOLD, spots.RAISE, spots.BIG, spots.ALL_IN), key=apart)
        self.counts[cell_of(betting, hole, board), nearest] += 1

    def chart(self) -> Floats:
        guess = machine().cells.copy()
        for group in range(3):
            cells = group == GROUPS
            habits = guess[cells].T @ self.counts[cells] + HABIT_PRIOR * np.eye(CHOICES, dtype=np.float32)
            guess[cells] = guess[cells] @ (habits / habits.sum(axis=1, keepdims=True))
        chart: Floats = (self.counts + CELL_PRIOR * guess) / (self.counts.sum(axis=1, keepdims=True) + CELL_PRIOR)
        return chart
