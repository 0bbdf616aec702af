"""Every player's strategy on one tree, and what each hand is worth against the others'."""

from functools import cache

import numpy as np

from engine.compiled import Floats, Ints
from engine.rules.kernel import NOBODY
from solver.preflop import passes
from solver.preflop.matchups import CLASSES, DEALT, equity, facing, standing
from solver.preflop.realisation import edges
from solver.preflop.tree import Tree

SLIP = 3e-4


@cache
def slips() -> Floats:
    """How often each hand takes an action by mistake. It gives a line nobody takes a range: mostly good hands."""
    chances: Floats = (SLIP * (np.exp(-8 * standing()) + 0.01)).astype(np.float32)
    return chances


def first_children(tree: Tree) -> Ints:
    first = np.zeros_like(tree.parent)
    parents, places = np.unique(tree.parent[1:], return_index=True)
    first[parents] = places + 1
    return first


def latest_actions(tree: Tree) -> Ints:
    latest = np.zeros(tree.folded.shape, np.int64)
    passes.trace(tree, latest)
    return latest


def normalised(tree: Tree, weights: Floats) -> Floats:
    """Scale each decision's actions to sum to one for every hand."""
    first = first_children(tree)
    totals = weights.copy()
    for count in np.unique(tree.children[tree.children > 1]):
        siblings = first[tree.children == count] + np.arange(count)[:, None]
        totals[siblings] = weights[siblings].sum(axis=0)
    return weights / totals


class Profile:
    def __init__(self, tree: Tree, frequencies: Floats) -> None:
        self.tree, (nodes, self.players) = tree, tree.folded.shape
        reach, mass, against, value = np.zeros((4, nodes, CLASSES), np.float32)
        edge, (share, aside) = np.zeros((2, nodes, CLASSES), np.float32), np.ones((2, nodes), np.float32)
        first, latest = first_children(tree), latest_actions(tree)
        self.rows = passes.Rows(first, latest, frequencies, reach, mass, against, edge, share, value, aside)
        reach[0] = mass[0] = 1
        self.matrices = [(facing() * matrix).T.copy() for matrix in (np.float32(1), equity(), *edges())]

        downward, mover = tree.upward[::-1], tree.actor[tree.parent]
        mover[0] = NOBODY
        # Only the ranges that get to a showdown need equities, and only those that see a flop need edges.
        showdowns = (tree.actor == NOBODY) & ((~tree.folded).sum(axis=1) > 1)
        self.decisions, self.actions, self.needs = [], [], []
        for player in range(self.players):
            self.decisions.append(downward[tree.actor[downward] == player])
            self.actions.append(slice(*np.searchsorted(mover, [player, player + 1])))
            shown = showdowns & ~tree.folded[:, player]
            flops = shown & (tree.depth > 0)
            before, after = ~tree.folded[:, :player].all(axis=1), ~tree.folded[:, player + 1 :].all(axis=1)
            self.needs.append([np.unique(latest[ends, player]) for ends in (shown, flops & before, flops & after)])
            self.spread(player)

    def spread(self, player: int) -> None:
        """Bring the player's ranges, and what they mean to the others, up to date with their frequencies."""
        rows, actions = self.rows, self.actions[player]
        passes.spread(self.tree, rows, self.decisions[player], slips())
        np.matmul(rows.reach[actions], self.matrices[0], out=rows.mass[actions])
        rows.share[actions] = rows.reach[actions] @ DEALT
        for out, nodes, matrix in zip((rows.equity, *rows.edge), self.needs[player], self.matrices[1:], strict=True):
            out[nodes] = rows.reach[nodes] @ matrix

    def value(self, player: int, best: bool = False) -> float:
        """Big blinds a hand."""
        passes.evaluate(self.tree, self.rows, player, best)
        return float(self.rows.value[0].astype(np.float64) @ DEALT)

    def gain(self) -> float:
        """What the players would gain, summed, if each alone switched to a best response."""
        return sum(self.value(player, best=True) - self.value(player) for player in range(self.players))

    def action_values(self) -> Floats:
        """[node, hand]: what the action is worth to its mover, with best play afterwards."""
        values = np.zeros_like(self.rows.value)
        for player, actions in enumerate(self.actions):
            self.value(player, best=True)
            values[actions] = self.rows.value[actions]
        return values
