"""What a hand collects when a flop is seen: its equity, plus an edge from position, its kind, and the chips behind.

The edge is a weighted sum of terms, each a [hand, rival] matrix. What one player gains by it the other loses.
"""

from functools import cache
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Floats, inlined
from solver.preflop.matchups import CLASSES, equity

Ratio = TypeVar("Ratio", float, NDArray[np.float64])
HALF_DEPTH = 4.0  # The stack-to-pot ratio at which half of the edge is realised.
LEAST_SHARE = cast(float, np.float32(1e-3))
WEIGHTS = {
    "position": 0.07,
    "lead": 0.1,
    "dominance": 0.3,
    "suited": 0.07,
    "connected": 0.05,
    "pair": 0.05,
    "high card": 0.0,
    "kicker": 0.06,
}


def depth(stack_to_pot: Ratio) -> Ratio:
    return stack_to_pot / (stack_to_pot + HALF_DEPTH)


def terms() -> dict[str, NDArray[np.float64]]:
    """For the player in position."""
    row, column = np.divmod(np.arange(CLASSES), 13)
    high, low = 12 - np.minimum(row, column), 12 - np.maximum(row, column)
    lead = 2 * equity().astype(np.float64) - 1
    contested = 1 - lead**2  # Play matters most where the race is close.
    traits = {
        "suited": 1.0 * (row < column),
        "connected": (high > low) * np.maximum(0, 5 - high + low) / 4,
        "pair": 1.0 * (high == low),
        "high card": high / 12,
        "kicker": low / 12,
    }
    by_trait = {name: contested * (trait[:, None] - trait) for name, trait in traits.items()}
    return {"position": contested, "lead": lead, "dominance": lead**3, **by_trait}


@cache
def edges() -> tuple[Floats, Floats]:
    """The share of the pot added to equity at full depth: out of position, then in position."""
    edge = np.sum([WEIGHTS[name] * term for name, term in terms().items()], axis=0).astype(np.float32)
    return -edge.T, edge


@inlined
def against_both(first: float, second: float) -> float:
    """The share of a pot against two rivals, from the share against each: the odds against winning add."""
    first, second = max(first, LEAST_SHARE), max(second, LEAST_SHARE)
    both = first * second
    return both / (first + second - min(both, first, second))
