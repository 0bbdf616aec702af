"""Solve a spot to a target, stopping between iterations when asked, and read the strategy back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from engine.cards import COMBOS
from engine.compiled import Floats, Ints
from engine.errors import InputError
from engine.rules.betting import Action
from solver.postflop import plan, traversal
from solver.postflop.boards import Runouts
from solver.postflop.passes import Pass
from solver.postflop.terminals import scratch_size
from solver.postflop.traversal import EVALUATE, RESPOND, Mode
from solver.postflop.tree import Node, walk
from solver.postflop.vectors import WIDTH, widen

MEMORY_BUDGET = 2 << 30
FIRST_MEASURE = {3: 24, 4: 15, 5: 15}  # By the cards on the board: about when a solve is first of any use.
MAX_ITERATIONS = 10_000
PRECISE_BELOW = 0.05
Doubles = NDArray[np.float64]


class Spot(NamedTuple):
    board: list[int]
    ranges: tuple[Floats, Floats]  # Out of position first.
    pot: int
    tree: Node
    locks: Mapping[tuple[int, ...], Floats] = {}  # First-street decisions held at frequencies[action, combo].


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
    def __init__(self, spot: Spot, threads: int = 1, budget: int = MEMORY_BUDGET, precise: bool = False) -> None:
        """Averages are kept in 16 bits, which is ample down to 0.05% of the pot. `precise` keeps them in 32."""
        self.spot, self.iterations, self.measure_at = spot, 0, FIRST_MEASURE[len(spot.board)]
        self.progress: Progress | None = None
        self.finished = False
        self.responses: dict[int, Floats] = {}
        self.runouts = runouts = Runouts(spot.board, spot.ranges, spot.locks.values())
        self.deals = float(self._unblocked(0, runouts.combos[0], runouts.weights[1]) @ runouts.weights[0])
        if self.deals <= 1e-12:
            raise InputError("Every hand in one range shares a card with every hand in the other.")
        oop, ip = (plan.padded(len(combos)) for combos in runouts.combos)
        self.layout = plan.Layout(spot.tree, len(runouts.streets), (oop, ip))
        locked = [(walk(spot.tree, line)[-1], frequencies) for line, frequencies in spot.locks.items()]
        self.layout.locked = {id(node) for node, _ in locked}
        self.stride = runouts.width | WIDTH  # An odd number of cache lines, so that rows fall in different cache sets.
        self.planners = [plan.Planner(spot.tree, player, spot.pot, self.layout, self.stride) for player in (0, 1)]
        sizes = np.repeat(self.layout.sizes, [len(street) for street in runouts.streets])
        threads = threads if len(spot.board) < 5 else 1

        work = max(planner.row_count for planner in self.planners) * self.stride
        shares, average = int(sizes.sum()), np.dtype(np.float32 if precise else np.uint16)
        self.memory_bytes = (4 + average.itemsize) * shares + runouts.table_bytes
        self.memory_bytes += 4 * threads * (work + scratch_size(runouts.width))
        if self.memory_bytes > budget:
            raise OverBudgetError(
                f"This spot needs {self.memory_bytes >> 20:,} MB, over the budget of {budget >> 20:,} MB. "
                "Use fewer bet sizes or narrower ranges, or raise the budget."
            )
        self.regrets, self.averages = _zeros(shares), _zeros(shares, average)
        for node, frequencies in locked:  # Regrets that are never updated are a strategy.
            stored, combos = self._blocks(node, self.regrets), runouts.combos[node.player]
            stored[:] = np.pad(frequencies[:, combos], ((0, 0), (0, -len(combos) % WIDTH))).reshape(stored.shape)
        shared = runouts.tables(runouts.combos), sizes.cumsum() - sizes, self.regrets, self.averages
        desks = [(_zeros(work), _zeros(scratch_size(runouts.width))) for _ in range(threads)]
        self.passes: list[list[Pass]] = []
        for player, planner in enumerate(self.planners):
            reach = _zeros(runouts.width)
            reach[: len(runouts.weights[1 - player])] = runouts.weights[1 - player]
            self.passes.append([Pass(player, planner.plan, *shared, reach, *desk) for desk in desks])

    def run(self, target: float, stop: Callable[[], bool] | None = None) -> Iterator[Progress]:
        """Train until exploitability is at most `target` percent of the pot, reporting each time it is measured."""
        while not self.has_met(target) and not (stop and stop()):
            if progress := self.advance(target, one=stop is not None):
                yield progress

    def has_met(self, target: float) -> bool:
        return self.progress is not None and (
            self.progress.exploitability <= target or self.iterations >= MAX_ITERATIONS
        )

    def advance(self, target: float, one: bool = True) -> Progress | None:
        """Train for one iteration, or up to the next measurement, and measure if it is due."""
        self.train(1 if one else max(1, self.measure_at - self.iterations))
        if self.iterations < self.measure_at:
            return None
        self.progress = self.measure()
        # A measurement costs most of an iteration, so aim the next at where the curve should meet the target.
        growth = min(2.5, (self.progress.exploitability / target) ** 0.5)
        self.measure_at = min(MAX_ITERATIONS, max(round(self.iterations * growth), self.iterations * 21 // 20 + 2))
        return self.progress

    def solve(self, target: float) -> Progress:
        while self.progress is None or not self.has_met(target):
            self.advance(target, one=False)
        return self.progress

    def train(self, iterations: int) -> None:
        if self.finished:
            raise RuntimeError("This solve has dropped its regrets.")
        if len(self.spot.board) == 5:
            traversal.train(self.passes[0][0], self.passes[1][0], self.iterations, iterations)
        else:
            for iteration in range(self.iterations + 1, self.iterations + iterations + 1):
                self._traverse(self.passes[0], traversal.training(iteration))
                self._traverse(self.passes[1], traversal.training(iteration))
        self.iterations += iterations
        self.responses.clear()

    def drop_regrets(self) -> None:
        """Give up two thirds of the memory, and with it any further training. The strategy can still be read."""
        self.memory_bytes -= self.regrets.nbytes
        self.regrets = _zeros(0)
        self.passes = [[one._replace(regrets=self.regrets) for one in passes] for passes in self.passes]
        self.finished = True

    def measure(self) -> Progress:
        low, high = self.spot.pot - self._value(1, RESPOND), self._value(0, RESPOND)
        return Progress(self.iterations, (low, high), max(0.0, 50 * (high - low) / self.spot.pot))

    def value(self) -> float:
        """What the player out of position collects, less what they put in, when both play the average strategy."""
        return self._value(0, EVALUATE)

    def reaches(self, line: Sequence[int]) -> list[Doubles]:
        """Each player's weights, by their own hands, after these edges of the first street."""
        reaches = [weights.astype(np.float64) for weights in self.runouts.weights]
        for node, edge in zip(walk(self.spot.tree, line), line, strict=False):
            reaches[node.player] *= self._frequencies(node)[edge]
        return reaches

    def strategy(self, line: Sequence[int] = (), outsiders: Ints | None = None) -> Strategy:
        """The decision after these edges, for the actor's range, or else for one starting hand's combos outside it."""
        nodes, reaches = walk(self.spot.tree, line), self.reaches(line)
        if len(nodes) <= len(line):
            raise InputError("That line ends the street.")
        node, player, weights = nodes[-1], nodes[-1].player, self.runouts.weights
        combos = self.runouts.combos[player] if outsiders is None else outsiders
        rows = [row for (row,) in self.planners[player].value_rows[id(node)]]
        values, rivals = (
            self._respond(player, outsiders)[rows, : len(combos)],
            self._unblocked(player, combos, reaches[1 - player]),
        )
        evs = np.divide(values, rivals, out=np.zeros(values.shape), where=rivals > 1e-12)
        # A hand that never comes this way has no average worth the name, so it plays its best response.
        frequencies, reach = np.eye(len(rows))[:, evs.argmax(axis=0)], np.zeros(len(combos))
        if outsiders is None:
            arrives = (reaches[player] > 1e-3 * weights[player]) | (tuple(line) in self.spot.locks)
            frequencies, reach = np.where(arrives, self._frequencies(node), frequencies), reaches[player]
        rival_share = float(reaches[1 - player].sum() / weights[1 - player].sum())
        return Strategy([edge.action for edge in node.edges], combos, reach, frequencies, evs, rival_share)

    def _respond(self, player: int, outsiders: Ints | None) -> Floats:
        """The first street's rows after a best response. It needs only the rival's strategy, so any hand has one."""
        passes = self.passes[player]
        if outsiders is not None:
            held = [outsiders, self.runouts.combos[1]] if player == 0 else [self.runouts.combos[0], outsiders]
            tables = self.runouts.tables(held)
            passes = [one._replace(boards=tables) for one in passes]
        elif player in self.responses:
            return self.responses[player]
        self._traverse(passes, RESPOND)
        street = passes[0].plan.streets[0]
        rows = passes[0].work.reshape(-1, self.stride)[: street[plan.VALUE_ROWS] + street[plan.LANES]].copy()
        if outsiders is None:
            self.responses[player] = rows
        return rows

    def _blocks(self, node: Node, shares: NDArray[Any]) -> NDArray[Any]:
        """A first-street node's part of the regrets or the averages, as [action, block, lane]."""
        actions, start = len(node.edges), self.layout.offsets[id(node)]
        size = actions * plan.padded(len(self.runouts.combos[node.player]))
        return shares[start : start + size].reshape(-1, actions, WIDTH).transpose(1, 0, 2)

    def _frequencies(self, node: Node) -> Doubles:
        actions, hands = len(node.edges), len(self.runouts.combos[node.player])
        if actions == 1:
            return np.ones((1, hands))
        stored = self._blocks(node, self.regrets if id(node) in self.layout.locked else self.averages)
        counts = widen(stored).reshape(actions, -1)[:, :hands].astype(np.float64) + 1e-35
        frequencies: Doubles = counts / counts.sum(axis=0)
        return frequencies

    def _unblocked(self, player: int, own: Ints, reach: Floats | Doubles) -> Doubles:
        """For each of the player's `own` combos, the rival's reach that shares no card with it."""
        rival = self.runouts.combos[1 - player]
        by_combo = np.bincount(rival, reach, len(COMBOS))
        by_card = np.bincount(COMBOS[rival].ravel(), reach.repeat(2), 52)
        unblocked: Doubles = by_combo.sum() - by_card[COMBOS[own]].sum(axis=1) + by_combo[own]
        return unblocked

    def _value(self, player: int, mode: Mode) -> float:
        self._traverse(self.passes[player], mode)
        weights = self.runouts.weights[player]
        values = self.passes[player][0].work[plan.ROOT_VALUE * self.stride :][: len(weights)]
        return float(values.astype(np.float64) @ weights) / self.deals

    def _shares(self, threads: int) -> list[int]:
        """Cut the second street's boards into runs, one for each thread, with as many rivers beneath each."""
        first, last = self.runouts.children[:2]
        work = np.array(
            self.runouts.children[first : last + 1] if len(self.spot.board) == 3 else range(last - first + 1)
        )
        cuts = np.linspace(work[0], work[-1], threads + 1)
        return [first + int(np.abs(work - cut).argmin()) for cut in cuts]

    def _traverse(self, passes: list[Pass], mode: Mode) -> None:
        main, *helpers = passes
        if not helpers:
            traversal.traverse(main, mode)
            return
        traversal.begin(main, mode)
        street = main.plan.streets[0]
        values = slice(
            street[plan.VALUE_ROWS] * self.stride, (street[plan.VALUE_ROWS] + street[plan.LANES]) * self.stride
        )
        for helper in helpers:
            helper.work[: values.start], helper.work[values] = main.work[: values.start], 0
        shares = list(pairwise(self._shares(len(passes))))
        jobs = [
            _pool().submit(traversal.deal, helper, mode, *share)
            for helper, share in zip(helpers, shares[1:], strict=True)
        ]
        traversal.deal(main, mode, *shares[0])
        for job, helper in zip(jobs, helpers, strict=True):
            job.result()
            main.work[values] += helper.work[values]
        traversal.ascend(main, mode, 0, 0)


@cache
def _pool() -> ThreadPoolExecutor:
    # Plain threads, because numba's own pool aborts when two solves use it at once.
    return ThreadPoolExecutor(thread_name_prefix="solver")


def _zeros(count: int, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """Zeros that start on a cache line."""
    spare = np.zeros(count + 32, dtype)
    return spare[-spare.__array_interface__["data"][0] % 64 // spare.itemsize :][:count]
