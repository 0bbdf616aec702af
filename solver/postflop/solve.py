"""Solve a spot to a target, stopping between iterations when asked, and read the strategy back."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.cards import COMBOS
from engine.compiled import Floats, Ints
from engine.errors import InputError
from engine.rules.betting import Action
from solver.postflop import plan, traversal
from solver.postflop.boards import Runouts
from solver.postflop.terminals import scratch_size
from solver.postflop.traversal import EVALUATE, RESPOND, TRAIN, Pass
from solver.postflop.tree import Node
from solver.postflop.vectors import WIDTH

MEMORY_BUDGET = 2 << 30
MAX_ITERATIONS = 10_000
Doubles = NDArray[np.float64]


class Spot(NamedTuple):
    board: list[int]
    ranges: tuple[Floats, Floats]  # Out of position first.
    pot: int
    tree: Node


class Progress(NamedTuple):
    iterations: int
    value_bounds: tuple[float, float]  # The exact value for the player out of position lies between these.
    exploitability: float  # Half of what the two best responses gain, in percent of the pot.


class Strategy(NamedTuple):
    """One decision on the first street, for each of the actor's hands."""

    actions: list[Action]
    combos: Ints
    reach: Doubles  # The hand's weight in the range that gets here.
    frequencies: Doubles  # [action, hand]
    evs: Doubles  # [action, hand]: chips, counted from folding, with best play afterwards.
    rival_share: float  # How much of the rival's range takes this line.


class OverBudgetError(InputError):
    pass


class Solver:
    def __init__(self, spot: Spot, threads: int = 1, budget: int = MEMORY_BUDGET) -> None:
        self.spot, self.iterations = spot, 0
        self.runouts = runouts = Runouts(spot.board, spot.ranges)
        self.deals = float(self._unblocked(0, runouts.weights[1]) @ runouts.weights[0])
        if self.deals <= 1e-12:
            raise InputError("Every hand in one range shares a card with every hand in the other.")
        oop, ip = (plan.padded(len(combos)) for combos in runouts.combos)
        self.layout = plan.Layout(spot.tree, len(runouts.streets), (oop, ip))
        self.stride = runouts.width | WIDTH  # An odd number of cache lines, so that rows fall in different cache sets.
        self.planners = [plan.Planner(spot.tree, player, spot.pot, self.layout, self.stride) for player in (0, 1)]
        sizes = np.repeat(self.layout.sizes, [len(street) for street in runouts.streets])
        threads = threads if len(spot.board) < 5 else 1

        work = sum(planner.row_count for planner in self.planners) * self.stride + 2 * scratch_size(runouts.width)
        self.memory_bytes = 4 * (2 * int(sizes.sum()) + threads * work) + runouts.table_bytes
        if self.memory_bytes > budget:
            raise OverBudgetError(
                f"This spot needs {self.memory_bytes >> 20:,} MB, over the budget of {budget >> 20:,} MB. "
                "Use fewer bet sizes or narrower ranges, or raise the budget."
            )
        self.regrets, self.averages = _zeros(sizes.sum()), _zeros(sizes.sum())
        shared = runouts.tables(), sizes.cumsum() - sizes, self.regrets, self.averages
        self.passes: list[list[Pass]] = [[], []]
        for player, planner in enumerate(self.planners):
            reach = _zeros(runouts.width)
            reach[: len(runouts.weights[1 - player])] = runouts.weights[1 - player]
            for _ in range(threads):
                rows, scratch = _zeros(planner.row_count * self.stride), _zeros(scratch_size(runouts.width))
                self.passes[player].append(Pass(player, planner.plan, *shared, reach, rows, scratch))

    def run(self, target: float, stop: Callable[[], bool] | None = None) -> Iterator[Progress]:
        """Train until exploitability is at most `target` percent of the pot, reporting each time it is measured."""
        check_at = 12
        while True:
            while self.iterations < check_at:
                if stop and stop():
                    return
                self.train(1 if stop else check_at - self.iterations)
            progress = self.measure()
            yield progress
            if progress.exploitability <= target or self.iterations >= MAX_ITERATIONS:
                return
            # A measurement costs most of an iteration, so aim the next at where the curve should meet the target.
            growth = min(2.0, (progress.exploitability / target) ** 0.5)
            check_at = min(MAX_ITERATIONS, max(round(self.iterations * growth), self.iterations * 21 // 20 + 2))

    def solve(self, target: float) -> Progress:
        *_, progress = self.run(target)
        return progress

    def train(self, iterations: int) -> None:
        if len(self.spot.board) == 5:
            traversal.train(self.passes[0][0], self.passes[1][0], self.iterations, iterations)
        else:
            for iteration in range(self.iterations + 1, self.iterations + iterations + 1):
                self._traverse(0, TRAIN, iteration)
                self._traverse(1, TRAIN, iteration)
        self.iterations += iterations

    def measure(self) -> Progress:
        low, high = self.spot.pot - self._value(1, RESPOND), self._value(0, RESPOND)
        return Progress(self.iterations, (low, high), max(0.0, 50 * (high - low) / self.spot.pot))

    def value(self) -> float:
        """What the player out of position collects, less what they put in, when both play the average strategy."""
        return self._value(0, EVALUATE)

    def strategy(self, line: Sequence[int] = ()) -> Strategy:
        """The decision reached by taking these edges from the root, within the first street."""
        node, reaches = self.spot.tree, [weights.astype(np.float64) for weights in self.runouts.weights]
        for edge in line:
            reaches[node.player] *= self._frequencies(node, self.averages)[edge]
            child = node.edges[edge].child
            if child is None or node.edges[edge].ending:
                raise InputError("That line ends the street.")
            node = child
        player, weights = node.player, self.runouts.weights
        self._traverse(player, RESPOND, 1)
        values = np.array([self._row(player, row) for (row,) in self.planners[player].value_rows[id(node)]])
        rivals = self._unblocked(player, reaches[1 - player])
        # A hand that never comes this way has no average worth the name, but its regrets have kept learning.
        arrives = reaches[player] > 1e-3 * weights[player]
        return Strategy(
            actions=[edge.action for edge in node.edges],
            combos=self.runouts.combos[player],
            reach=reaches[player],
            frequencies=np.where(
                arrives, self._frequencies(node, self.averages), self._frequencies(node, self.regrets)
            ),
            evs=np.divide(values, rivals, out=np.zeros(values.shape), where=rivals > 1e-12),
            rival_share=float(reaches[1 - player].sum() / weights[1 - player].sum()),
        )

    def _frequencies(self, node: Node, shares: Floats) -> Doubles:
        actions, hands = len(node.edges), len(self.runouts.combos[node.player])
        if actions == 1:
            return np.ones((1, hands))
        start = self.layout.offsets[id(node)]
        blocks = shares[start : start + actions * plan.padded(hands)].reshape(-1, actions, WIDTH)
        counts = blocks.transpose(1, 0, 2).reshape(actions, -1)[:, :hands].astype(np.float64) + 1e-35
        frequencies: Doubles = counts / counts.sum(axis=0)
        return frequencies

    def _unblocked(self, player: int, reach: Floats | Doubles) -> Doubles:
        """For each of the player's hands, the rival's reach that shares no card with it."""
        own, rival = self.runouts.combos[player], self.runouts.combos[1 - player]
        by_combo = np.bincount(rival, reach, len(COMBOS))
        by_card = np.bincount(COMBOS[rival].ravel(), reach.repeat(2), 52)
        unblocked: Doubles = by_combo.sum() - by_card[COMBOS[own]].sum(axis=1) + by_combo[own]
        return unblocked

    def _value(self, player: int, mode: int) -> float:
        self._traverse(player, mode, 1)
        return float(self._row(player, plan.ROOT_VALUE).astype(np.float64) @ self.runouts.weights[player]) / self.deals

    def _row(self, player: int, row: int) -> Floats:
        return self.passes[player][0].work[row * self.stride :][: len(self.runouts.combos[player])]

    def _traverse(self, player: int, mode: int, iteration: int) -> None:
        main, *helpers = passes = self.passes[player]
        if not helpers:
            traversal.traverse(main, mode, iteration)
            return
        traversal.begin(main, mode, iteration)
        street, (first, last) = main.plan.streets[0], main.boards.children[:2]
        values = slice(
            street[plan.VALUE_ROWS] * self.stride, (street[plan.VALUE_ROWS] + street[plan.LANES]) * self.stride
        )
        for helper in helpers:
            helper.work[: values.start], helper.work[values] = main.work[: values.start], 0
        jobs = [
            _pool().submit(traversal.deal, helper, mode, iteration, first + share, last, len(passes))
            for share, helper in enumerate(helpers, 1)
        ]
        traversal.deal(main, mode, iteration, first, last, len(passes))
        for job, helper in zip(jobs, helpers, strict=True):
            job.result()
            main.work[values] += helper.work[values]
        traversal.ascend(main, mode, iteration, 0, 0)


@cache
def _pool() -> ThreadPoolExecutor:
    # Plain threads, because numba's own pool aborts when two solves use it at once.
    return ThreadPoolExecutor(thread_name_prefix="solver")


def _zeros(count: int) -> Floats:
    """Zeros that start on a cache line."""
    spare = np.zeros(count + WIDTH, dtype=np.float32)
    return spare[-spare.__array_interface__["data"][0] // 4 % WIDTH :][:count]
