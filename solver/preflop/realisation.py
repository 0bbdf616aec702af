"""What a hand collects when a flop is seen: its equity, plus an edge from position, its kind, and the chips behind.

The edge is a weighted sum of terms, each a [hand, rival] matrix. What one player gains by it the other loses.
"""

from functools import cache
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Floats, inlined
from solver.preflop.matchups import HIGH, LOW, SUITED, equity, facing

Ratio = TypeVar("Ratio", float, NDArray[np.float64])
HALF_DEPTH = 2.0  # The stack-to-pot ratio at which half of the edge is realised.
LEAST_SHARE = cast(float, np.float32(1e-3))
WEIGHTS = {  # From `league book fit`.
    "position": 0.063,
    "lead": -0.013,
    "premium": 0.84,
    "suited": 0.095,
    "connected": 0.096,
    "pair": 0.06,
    "high card": -0.103,
    "kicker": 0.021,
}


def depth(stack_to_pot: Ratio) -> Ratio:
    return stack_to_pot / (stack_to_pot + HALF_DEPTH)


def terms() -> dict[str, NDArray[np.float64]]:
    """For the player in position."""
    lead = 2 * equity().astype(np.float64) - 1
    contested = 1 - lead**2  # Play matters most where the race is close.
    traits = {
        "suited": 1.0 * SUITED,
        "connected": (HIGH > LOW) * np.maximum(0, 5 - HIGH + LOW) / 4,
        "pair": 1.0 * (HIGH == LOW),
        "high card": HIGH / 12,
        "kicker": LOW / 12,
    }
    by_trait = {name: contested * (trait[:, None] - trait) for name, trait in traits.items()}
    # The best hands win far more than the pot they came with. This is 1 for aces, and 0 from 62% against a random hand.
    premium = (np.maximum(0, (facing() * equity()).sum(axis=1, dtype=np.float64) - 0.62) / 0.23) ** 2
    return {"position": contested, "lead": lead, "premium": premium[:, None] - premium, **by_trait}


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
