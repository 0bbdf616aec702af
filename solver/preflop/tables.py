"""Solved preflop tables: those that ship, those solved on demand, and how to read one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.compiled import CACHE, Floats, Ints, fingerprint
from engine.errors import InputError
from engine.rules import kernel as rules
from engine.rules.betting import CALL, CHECK, FOLD, Action
from solver.icm import LADDER
from solver.preflop import storage
from solver.preflop.formats import BIG_BLIND, MOST_PLAYERS
from solver.preflop.formats import Format as Format
from solver.preflop.matchups import CLASSES, DATA, DEALT
from solver.preflop.profile import Profile, first_children, latest_actions, slips
from solver.preflop.solve import Solution, frequencies, solve

# Depths, by ante and ladder. A sit-n-go is deep until its ante starts.
SHIPPED = {
    (0, ()): (5, 10, 20, 40, 65, 100, 200),
    (1, ()): (5, 10, 20, 40),
    (0, LADDER): (80,),
    (1, LADDER): (3, 6, 10, 15, 25, 50),
}
SOLVED_ON_DEMAND = CACHE / "preflop"


class Page(NamedTuple):
    position: str
    actions: list[Action]  # Raises are in hundredths of a big blind.
    continues: list[bool]  # Whether another decision follows the action.
    frequencies: Floats  # [action, hand]
    evs: Floats  # [action, hand]: big blinds, counted from folding, with best play afterwards.
    reach: Floats  # How much of each hand the actor brings here.


class Table:
    def __init__(self, format: Format, solution: Solution) -> None:
        self.format, self.gain_bb, self.iterations = format, solution.gain_bb, solution.iterations
        self.tree, self.levels = solution.tree, solution.levels
        self.first, self.latest = first_children(self.tree), latest_actions(self.tree)

    def page(self, line: Sequence[int] = ()) -> Page:
        """The decision reached by taking these actions, by index, from the start of the hand."""
        node = 0
        for index in line:
            if not 0 <= index < self.tree.children[node]:
                raise InputError("That line takes an action that the table does not have.")
            node = self.choices(node)[index]
        if not self.tree.children[node]:
            raise InputError("That line ends the betting, so no decision follows it.")
        actor, choices = int(self.tree.actor[node]), self.choices(node)
        return Page(
            position=self.format.setup.positions[actor],
            actions=[self.action(choice) for choice in choices],
            continues=[bool(self.tree.children[choice]) for choice in choices],
            frequencies=self.frequencies(node),
            evs=self.evs(node),
            reach=self.reach(node, actor, slipping=False),
        )

    def choices(self, node: int) -> range:
        """The node after each action."""
        return range(self.first[node], self.first[node] + self.tree.children[node])

    def action(self, choice: int) -> Action:
        move = self.tree.move[choice]
        if move == rules.CALL:
            return CHECK if choice == self.first[self.tree.parent[choice]] else CALL  # A call comes after a fold.
        return FOLD if move == rules.FOLD else Action("raise", int(self.tree.to[choice]))

    def passive(self, node: int) -> int | None:
        """The check or call, where there is one."""
        return next((choice for choice in self.choices(node) if self.tree.move[choice] == rules.CALL), None)

    def is_all_in(self, choice: int) -> bool:
        return bool(self.tree.to[choice] == round(self.format.stack * BIG_BLIND))

    def state(self, node: int) -> Ints:
        """The rules' state at a node."""
        if not node:
            return self.format.setup.betting().state
        state = self.state(self.tree.parent[node])
        rules.act(state, self.tree.move[node], self.tree.to[node])
        while state[rules.ACTOR] != self.tree.actor[node]:  # Those whom the cap on entrants shuts out.
            rules.act(state, rules.FOLD, 0)
        return state

    def frequencies(self, node: int) -> Floats:
        weights = np.square(self.levels[self.choices(node)], dtype=np.float32)
        shares: Floats = weights / weights.sum(axis=0)
        return shares

    def evs(self, node: int) -> Floats:
        choices = self.choices(node)
        values = self._values[choices]
        # Where checking is free the tree has no fold, so the count is from losing the pot with no more put in.
        folding = values[0] if self.action(choices[0]) == FOLD else self.tree.lose[choices[0], self.tree.actor[node]]
        evs: Floats = values - folding
        return evs

    def error_bb(self, node: int) -> float:
        """The table's gain, or what this decision's own mix gives up if that is more, as it is on rare lines."""
        evs, held = self.evs(node), self.reach(node, int(self.tree.actor[node])) * DEALT
        return max(
            self.gain_bb, float((evs.max(axis=0) - (self.frequencies(node) * evs).sum(axis=0)) @ held / held.sum())
        )

    def reach(self, node: int, player: int, slipping: bool = True) -> Floats:
        """How much of each hand the player has at a node. With their slips counted, that is never none."""
        reach = np.ones(CLASSES, np.float32)
        while choice := self.latest[node, player]:
            node = self.tree.parent[choice]
            reach *= self.frequencies(node)[choice - self.first[node]] + slipping * slips()
        return reach

    def opening(self) -> dict[str, float]:
        """By position, the percentage of hands that enter the pot when all before have folded."""
        percentages, node = {}, 0
        while self.tree.children[node]:
            position = self.format.setup.positions[int(self.tree.actor[node])]
            percentages[position] = 100 * (1 - float(self.frequencies(node)[0] @ DEALT))
            node = self.first[node]
        return percentages

    def profile(self) -> Profile:
        return Profile(self.tree, frequencies(self.tree, self.levels))

    @cached_property
    def _values(self) -> Floats:
        # Working these out takes little longer than unpacking them would, and they would be most of the file.
        return self.profile().action_values()


@cache
def _shipped() -> tuple[Format, ...]:
    seats = range(2, MOST_PLAYERS + 1)
    return tuple(Format(players, depth, *game) for game in SHIPPED for players in seats for depth in SHIPPED[game])


def shipped() -> list[Format]:
    return list(_shipped())


def file_of(format: Format) -> Path:
    # A cached table is only good for the solver that made it.
    folder = DATA if format in _shipped() else SOLVED_ON_DEMAND / fingerprint(solve.__module__)
    return folder / f"{format.name}.npz"


@lru_cache(maxsize=32)
def table_for(format: Format) -> Table:
    path = file_of(format)
    if format in _shipped():
        return Table(format, storage.load(path))
    with suppress(FileNotFoundError, storage.UnreadableTableError):
        return Table(format, storage.load(path))
    solution = solve(format)
    storage.save(solution, path)
    return Table(format, solution)
