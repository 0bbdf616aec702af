"""Flatten a tree into the steps that the kernel runs on every board of a street.

Values are counted from folding, so a fold is worth nothing and needs no work. Every other action of the player being
updated gets a lane, worth S(x) + F(y): S scores a reach row at showdown, F sums the part of it that the player's cards
do not block, and x and y are mixes of the rival's reach. That halves the terminals a plain traversal would price.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from engine.compiled import Floats, Ints
from solver.postflop.tree import Edge, Node
from solver.postflop.vectors import WIDTH

# A step is one node: where its regrets lie on a board, its edges, and its rows.
STORAGE, ACTIONS, EDGES, REACH, TARGET, CROSSES, LOCKED = range(7)
# A street, as one player's update sees it. The last four say where each player's regrets lie on a board.
DOWN, UP, END, FIRST_LANE, LANES, MIXED_LANES, X_ROWS, Y_ROWS, VALUE_ROWS, OWN, OWN_SIZE, RIVAL, RIVAL_SIZE = range(13)
# The rows that every plan starts with.
ROOT_REACH, ROOT_VALUE, ZEROS, SPARE, FIXED_ROWS = range(5)


class Plan(NamedTuple):
    streets: Ints
    steps: Ints  # On each street the rival's nodes from the root down, then the player's own from the leaves up.
    rows: Ints  # For each edge: the rival's reach after it, or the player's value of it.
    mixes: Floats  # For each of the rival's edges: its share in the lane's y.
    showdown: Floats  # For each lane: what its x row is worth through S,
    unblocked: Floats  # and through F,
    mixed: Floats  # and 1 where it has a y row to add.
    stride: int


@dataclass(slots=True)
class _Lane:
    showdown: float = 0
    unblocked: float = 0
    mixed: bool = False  # Whether it has a y row of its own.
    x: list[int] = field(default_factory=lambda: [0])  # Rows are one-item lists, numbered once the lanes are in order.
    y: list[int] = field(default_factory=lambda: [SPARE])
    value: list[int] = field(default_factory=lambda: [0])


@dataclass(slots=True)
class _Street:
    down: list[tuple[Node, list[int], list[int], list[list[int]], list[float]]] = field(default_factory=list)
    up: list[tuple[Node, list[int], bool, list[list[int]]]] = field(default_factory=list)
    lanes: list[_Lane] = field(default_factory=list)
    spare: list[list[int]] = field(default_factory=list)


class Layout:
    """Where each node's regrets lie within one board's storage, as [block of WIDTH hands][action]."""

    def __init__(self, tree: Node, streets: int, padded: tuple[int, int]) -> None:
        self.offsets: dict[int, int] = {}
        self.locked: set[int] = set()
        nodes = list(_nodes(tree, 0))
        self.sizes, self.halves = [0] * streets, []
        for player in (0, 1):  # Each player's nodes lie together, so that a pass reads one run of memory.
            starts = list(self.sizes)
            for node, street in nodes:
                if node.player == player:
                    self.offsets[id(node)] = self.sizes[street]
                    self.sizes[street] += len(node.edges) * padded[player] * (len(node.edges) > 1)
            self.halves.append([(start, end - start) for start, end in zip(starts, self.sizes, strict=True)])


def _nodes(node: Node, street: int) -> Iterator[tuple[Node, int]]:
    yield node, street
    for edge in node.edges:
        if edge.child:
            yield from _nodes(edge.child, street + (edge.ending == "deal"))


class Planner:
    """The plan for updating one player. `value_rows` finds a first-street node's values afterwards."""

    def __init__(self, tree: Node, player: int, pot: int, layout: Layout, stride: int) -> None:
        self.player, self.half_pot = player, pot / 2
        self.streets = [_Street() for _ in layout.sizes]
        self.value_rows: dict[int, list[list[int]]] = {}
        self._street(tree, 0, [ROOT_REACH], [ROOT_VALUE], 0)
        self.row_count = FIXED_ROWS
        self.plan = self._flatten(layout, stride)

    def _street(self, root: Node, depth: int, reach: list[int], target: list[int], stake: int) -> None:
        if root.player == self.player:
            self._own(root, depth, reach, _Lane(), target, True, stake)
        else:
            self._rival(root, depth, reach, _Lane(value=target), True, stake, stake)

    def _own(
        self, node: Node, depth: int, reach: list[int], closer: _Lane, target: list[int], crosses: bool, stake: int
    ) -> None:
        """`closer` is the lane for a check or call that ends the street: `reach` is already its x row."""
        street, values = self.streets[depth], []
        for edge in node.edges:
            if edge.ending == "fold":
                values.append([ZEROS])
                continue
            lane = closer if edge.ending else _Lane()
            street.lanes.append(lane)
            values.append(lane.value)
            if edge.ending:
                self._close(edge, depth, lane, stake)
            elif edge.child:
                self._rival(edge.child, depth, reach, lane, False, stake, edge.stake)
        street.up.append((node, target, crosses, values))
        self.value_rows[id(node)] = values

    def _rival(
        self, node: Node, depth: int, reach: list[int], lane: _Lane, crosses: bool, before: int, after: int
    ) -> None:
        """The rival's answer to an action that took the player's stake from `before` to `after`."""
        street = self.streets[depth]
        rows: list[list[int]] = []
        mixes: list[float] = []
        street.down.append((node, reach, lane.y, rows, mixes))
        for edge in node.edges:
            if edge.ending == "fold":
                rows.append(lane.y)
                mixes.append(2 * self.half_pot + before + edge.stake)
            elif edge.ending:
                rows.append(lane.x)
                mixes.append(0)
                self._close(edge, depth, lane, before)
            elif edge.child:
                closer = _Lane()
                if not any(own.ending in ("showdown", "deal") for own in edge.child.edges):
                    street.spare.append(closer.x)
                rows.append(closer.x)
                mixes.append(before - after)
                self._own(edge.child, depth, closer.x, closer, lane.value, crosses, after)
        lane.mixed = any(mixes)

    def _close(self, edge: Edge, depth: int, lane: _Lane, before: int) -> None:
        if edge.child:
            lane.unblocked = before - edge.stake
            self._street(edge.child, depth + 1, lane.x, lane.value, edge.stake)
        else:
            lane.showdown, lane.unblocked = self.half_pot + edge.stake, self.half_pot + before

    def _flatten(self, layout: Layout, stride: int) -> Plan:
        ordered = [self._number_rows(street) for street in self.streets]
        streets: list[tuple[int, ...]] = []
        steps: list[tuple[int, ...]] = []
        rows: list[int] = []
        mixes: list[float] = []
        lanes: list[_Lane] = []
        for depth, (street, (its_lanes, shape)) in enumerate(zip(self.streets, ordered, strict=True)):
            down = len(steps)
            for node, reach, y, its_rows, its_mixes in street.down:
                steps.append((layout.offsets[id(node)], len(its_rows), len(rows), reach[0], y[0], 0, 0))
                rows += [row[0] for row in its_rows]
                mixes += its_mixes
            up = len(steps)
            for node, target, crosses, its_rows in street.up:
                locked = id(node) in layout.locked
                steps.append((layout.offsets[id(node)], len(its_rows), len(rows), 0, target[0], crosses, locked))
                rows += [row[0] for row in its_rows]
                mixes += [0] * len(its_rows)
            streets.append(
                (
                    down,
                    up,
                    len(steps),
                    len(lanes),
                    *shape,
                    *layout.halves[self.player][depth],
                    *layout.halves[1 - self.player][depth],
                )
            )
            lanes += its_lanes
        return Plan(
            np.array(streets, dtype=np.int64),
            np.array(steps, dtype=np.int64),
            np.array(rows, dtype=np.int64),
            np.array(mixes, dtype=np.float32),
            np.array([lane.showdown for lane in lanes], dtype=np.float32),
            np.array([lane.unblocked for lane in lanes], dtype=np.float32),
            np.array([lane.mixed for lane in lanes], dtype=np.float32),
            stride,
        )

    def _number_rows(self, street: _Street) -> tuple[list[_Lane], tuple[int, ...]]:
        """Lay a street's rows out in whole batches. Mixed lanes go first, so later batches have no y rows to turn."""
        lanes = sorted(street.lanes, key=lambda lane: not lane.mixed)
        mixed = sum(lane.mixed for lane in lanes)
        x_rows = self.row_count
        # A batch reads whatever rows follow the last lane, and weighs them at nothing.
        y_rows = x_rows + len(lanes)
        spare_rows = y_rows + mixed
        # On the river nothing needs a lane's reach once it is priced, so its value takes the same row.
        value_rows = x_rows if street is self.streets[-1] else spare_rows + len(street.spare)
        for index, lane in enumerate(lanes):
            lane.x[0], lane.value[0] = x_rows + index, value_rows + index
            if lane.mixed:
                lane.y[0] = y_rows + index
        for index, row in enumerate(street.spare):
            row[0] = spare_rows + index
        self.row_count = max(spare_rows + len(street.spare), y_rows + padded(mixed), value_rows + padded(len(lanes)))
        return [*lanes, *[_Lane()] * (-len(lanes) % WIDTH)], (len(lanes), mixed, x_rows, y_rows, value_rows)


def padded(count: int) -> int:
    return count + -count % WIDTH
