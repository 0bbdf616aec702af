"""Solve a format to a target, by full-width CFR with one player updated at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Floats
from solver.preflop import passes
from solver.preflop.formats import Format
from solver.preflop.matchups import CLASSES
from solver.preflop.profile import Profile, normalised
from solver.preflop.tree import Tree, grow

TARGET = 0.002  # Summed best-response gain, in big blinds a hand.
LEAST_ITERATIONS = 300  # Rare lines hardly show in the gain, and need this long to settle.
MOST_ITERATIONS = 1500
CHECK_EVERY = 50
LEVELS, NEGLIGIBLE = 100, 2e-4


class Solution(NamedTuple):
    tree: Tree
    levels: NDArray[np.uint8]  # [node, hand]: square roots of frequencies, so that small ones keep their detail.
    gain_bb: float  # Of these rounded frequencies.
    iterations: int


def frequencies(tree: Tree, levels: NDArray[np.uint8]) -> Floats:
    return normalised(tree, np.square(levels, dtype=np.float32))


def solve(format: Format, target: float = TARGET) -> Solution:
    tree = grow(format)
    regrets, averages = np.zeros((2, len(tree.parent), CLASSES), np.float32)
    averages[0] = 1
    playing, iteration = Profile(tree, normalised(tree, np.ones_like(regrets))), 0
    while True:
        iteration += 1
        for player, decisions in enumerate(playing.decisions):
            playing.value(player)
            passes.learn(tree, playing.rows, decisions, regrets, averages, iteration)
            playing.spread(player)
        if iteration >= LEAST_ITERATIONS and iteration % CHECK_EVERY == 0:
            average = normalised(tree, averages)
            levels = (LEVELS * np.sqrt(average * (average > NEGLIGIBLE))).round().astype(np.uint8)
            gain = Profile(tree, frequencies(tree, levels)).gain()
            if gain <= target or iteration >= MOST_ITERATIONS:
                return Solution(tree, levels, max(0.0, gain), iteration)
