"""What each ending is worth to each player: chips, or their share of the ladder expressed in big blinds."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.icm import chip_worth, icm
from solver.preflop.formats import BIG_BLIND, Format

Doubles = NDArray[np.float64]


def payoffs(format: Format, stacks: Doubles, pots: Doubles, folded: NDArray[np.bool_]) -> tuple[Doubles, Doubles]:
    """[ending, player]: the result without the pot, and what the pot adds to it."""
    start = np.array(format.setup.stacks) / BIG_BLIND
    if not format.ladder:
        return stacks - start, pots[:, None] * ~folded

    @cache
    def worth(ordered: tuple[float, ...]) -> dict[float, float]:
        return dict(zip(ordered, icm(ordered, format.prizes), strict=True))

    lose, win = np.zeros((2, *stacks.shape))
    for ending, (left, pot) in enumerate(zip(stacks.tolist(), pots.tolist(), strict=True)):
        # Those still in have equal stacks, so whichever of them wins, the same stacks are on the table.
        winner = int(folded[ending].argmin())
        after = worth(tuple(sorted(stack + pot * (player == winner) for player, stack in enumerate(left))))
        won = after[left[winner] + pot]
        lose[ending] = [after.get(stack, won) for stack in left]
        win[ending] = (won - lose[ending]) * ~folded[ending]
    unit = chip_worth([format.stack] * format.players, format.prizes, 0)
    return (lose - icm(start.tolist(), format.prizes)) / unit, win / unit
