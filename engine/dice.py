"""Repeatable random numbers for compiled code: mixing a strategy or sampling a run-out, never dealing a real card."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from engine.compiled import inlined

Dice = NDArray[np.uint64]


def dice_from(seed: str) -> Dice:
    return np.frombuffer(hashlib.sha256(seed.encode()).digest()[:8], dtype="<u8").copy()


@inlined
def roll(dice: Dice) -> float:
    """The next number in [0, 1), by SplitMix64."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (dice[0] ^ dice[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(11))) / 2.0**53


@inlined
def draw(dice: Dice, gone: int) -> int:
    """A card that is not among these card bits."""
    while True:
        card = int(roll(dice) * 52)
        if not gone >> card & 1:
            return card


@inlined
def weighted(dice: Dice, cumulative: NDArray[np.float64]) -> int:
    """An index, by these running totals. numba's searchsorted would make every command that uses it import SciPy."""
    wanted, low, high = roll(dice) * cumulative[-1], 0, len(cumulative)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if cumulative[middle] <= wanted else (low, middle)
    return low
