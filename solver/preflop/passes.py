"""The compiled passes over a preflop tree, each for one player and all 169 hands at once.

Values are conditional on getting to the node, so a line that is never taken has them too.
"""

from typing import NamedTuple

import numpy as np

from engine.compiled import Floats, Ints, inlined, kernel
from engine.rules.kernel import NOBODY
from solver.preflop.matchups import CLASSES
from solver.preflop.realisation import against_both
from solver.preflop.tree import Tree

TINY, ZERO, ONE = np.float32(1e-30), np.float32(0), np.float32(1)
UNSEEN = np.float32(1e-3)  # A hand that does not come this way still counts this much towards the average.


class Rows(NamedTuple):
    """[node, hand] unless marked. A node's rows describe the action that led to it, and the range that took it."""

    first: Ints  # [node]: its first child.
    latest: Ints  # [node, player]: the node of the player's last action.
    frequency: Floats
    reach: Floats
    mass: Floats  # How likely that range is, to a rival holding this hand.
    equity: Floats  # The rival's equity against it, times the mass.
    edge: Floats  # [whether the rival has position, node, hand]: likewise.
    share: Floats  # [node]: the range's share of all deals.
    value: Floats
    aside: Floats  # [node]: the value to a player who has folded.


@kernel
def trace(tree: Tree, latest: Ints) -> None:
    for node in tree.upward[-2::-1]:
        parent = tree.parent[node]
        for player in range(latest.shape[1]):
            latest[node, player] = node if player == tree.actor[parent] else latest[parent, player]


@kernel
def spread(tree: Tree, rows: Rows, decisions: Ints, slips: Floats) -> None:
    """Carry a player's range down through their decisions, with a small chance of a slip into each action."""
    for node in decisions:
        before, count = rows.reach[rows.latest[node, tree.actor[node]]], np.float32(tree.children[node])
        for child in range(rows.first[node], rows.first[node] + tree.children[node]):
            reach, frequency = rows.reach[child], rows.frequency[child]
            for hand in range(CLASSES):
                reach[hand] = before[hand] * (frequency[hand] * (ONE - count * slips[hand]) + slips[hand])


@kernel
def evaluate(tree: Tree, rows: Rows, player: int, best: bool) -> None:
    """Fill in the player's values: playing their frequencies, or with `best` the best action everywhere."""
    for node in tree.upward:
        actor, value, first = tree.actor[node], rows.value[node], rows.first[node]
        if tree.folded[node, player]:
            _stand_aside(tree, rows, node, player)
        elif actor == NOBODY:
            _end(tree, rows, node, player)
        else:
            value[:] = -np.inf if best and actor == player else 0
            before = rows.mass[rows.latest[node, actor]]
            for child in range(first, first + tree.children[node]):
                after, mass, frequency = rows.value[child], rows.mass[child], rows.frequency[child]
                if actor != player:
                    for hand in range(CLASSES):
                        value[hand] += mass[hand] / before[hand] * after[hand]
                elif best:
                    for hand in range(CLASSES):
                        value[hand] = max(value[hand], after[hand])
                else:
                    for hand in range(CLASSES):
                        value[hand] += frequency[hand] * after[hand]


@inlined
def _stand_aside(tree: Tree, rows: Rows, node: int, player: int) -> None:
    # Under ICM a player who has folded still gains when the others collide.
    value = tree.lose[node, player]
    for child in range(rows.first[node], rows.first[node] + tree.children[node]):
        value += rows.share[child] / rows.share[rows.latest[node, tree.actor[node]]] * rows.aside[child]
    rows.aside[node] = value
    if not tree.folded[tree.parent[node], player]:
        rows.value[node][:] = value


@inlined
def _end(tree: Tree, rows: Rows, node: int, player: int) -> None:
    value, depth, rivals = rows.value[node], tree.depth[node], 0
    value[:] = 1
    for rival in range(tree.folded.shape[1]):
        if rival != player and not tree.folded[node, rival]:
            row = rows.latest[node, rival]
            mass, equity, edge = rows.mass[row], rows.equity[row], rows.edge[int(player > rival), row if depth else 0]
            if rivals:
                for hand in range(CLASSES):
                    value[hand] = against_both(value[hand], (equity[hand] + depth * edge[hand]) / mass[hand])
            else:
                for hand in range(CLASSES):
                    value[hand] = (equity[hand] + depth * edge[hand]) / mass[hand]
            rivals += 1
    lose, win = tree.lose[node, player], tree.win[node, player]
    for hand in range(CLASSES):
        value[hand] = lose + win * value[hand]


@kernel
def learn(tree: Tree, rows: Rows, decisions: Ints, regrets: Floats, averages: Floats, iteration: int) -> None:
    """One step of discounted CFR+ for the player just evaluated."""
    keep, weight = np.float32(iteration**1.5 / (iteration**1.5 + 1.5)), np.float32(iteration**3)
    total = regrets[0]  # No action leads to the deal, so its row is spare.
    for node in decisions:
        player, value, likelihood = tree.actor[node], rows.value[node], 1.0
        for rival in range(rows.latest.shape[1]):
            if rival != player:
                likelihood *= rows.share[rows.latest[node, rival]]
        # The square root keeps rare lines learning, where plain CFR would leave them as its first rounds found them.
        urgency, reach = np.float32(max(likelihood, 1e-20) ** 0.5), rows.reach[rows.latest[node, player]]
        total[:] = 0
        for child in range(rows.first[node], rows.first[node] + tree.children[node]):
            regret, after, average, frequency = (
                regrets[child],
                rows.value[child],
                averages[child],
                rows.frequency[child],
            )
            for hand in range(CLASSES):
                average[hand] += weight * (reach[hand] + UNSEEN) * frequency[hand]
            for hand in range(CLASSES):
                regret[hand] = max(TINY, keep * regret[hand] + urgency * (after[hand] - value[hand]))
                total[hand] += regret[hand]
        for child in range(rows.first[node], rows.first[node] + tree.children[node]):
            regret, frequency = regrets[child], rows.frequency[child]
            for hand in range(CLASSES):
                frequency[hand] = regret[hand] / total[hand]
