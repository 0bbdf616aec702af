"""Fit the realisation weights to the postflop solver.

On each flop, what a hand collects in the solve, less what it collects when nobody may bet, is the edge to explain.
Most of that is luck, so the fit also has terms for hitting the flop. They average to nothing over all flops.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.cards import COMBOS, HAND_OF_COMBO
from engine.compiled import Floats, Ints
from engine.rules import kernel as rules
from solver.postflop.solve import Solver, Spot
from solver.postflop.tree import Round, StreetSizes, sized_tree
from solver.preflop.formats import BIG_BLIND, Format
from solver.preflop.matchups import HIGH, LOW, facing
from solver.preflop.payoffs import Doubles
from solver.preflop.realisation import WEIGHTS, depth, terms
from solver.preflop.tables import table_for

# Six-seat pots, by stack and line.
POTS = (
    (100, (0, 0, 0, 1, 0, 1)),  # The big blind calls the button,
    (40, (0, 0, 0, 1, 0, 1)),
    (20, (0, 0, 1, 0, 0, 1)),  # the cutoff,
    (100, (1, 0, 0, 0, 0, 1)),  # the first seat,
    (100, (0, 0, 0, 0, 2, 1)),  # and the small blind.
    (100, (0, 0, 1, 1, 0, 0)),  # The button calls the cutoff.
    (100, (0, 0, 0, 1, 2, 0, 1)),  # Three-bets from the small blind
    (100, (0, 0, 1, 2, 0, 0, 1)),  # and from the button.
)
SIZES = (StreetSizes((0.4,), (0.7,)), StreetSizes((0.75,), (0.7,)), StreetSizes((0.9,), most_raises=0))
TARGET = 2.0  # Percent of the pot.
IN_RANGE, OUTSIDE, VANISHING = 150, 42, 1e-4  # Combos drawn for each side. More flops teach more than whole ranges do.


class Sample(NamedTuple):
    """One side of one solved flop."""

    board: list[int]
    in_position: bool
    stack_to_pot: float
    rival: Floats  # The other side's preflop range.
    hands: Ints
    edges: Doubles  # For each of `hands`, as a share of the pot.


class Fit(NamedTuple):
    weights: dict[str, float]
    errors: dict[str, float]  # Standard errors, by resampling flops.
    in_use: dict[str, float]


def samples(flops: int) -> Iterator[list[Sample]]:
    rng = np.random.default_rng(0)
    for flop in range(flops):
        ranges, start = _pot(*POTS[flop % len(POTS)])
        board, drawn = random.Random(flop).sample(range(52), 3), (_draw(ranges[0], rng), _draw(ranges[1], rng))
        played, checked = (
            _collected(Spot(board, drawn, start.pot, sized_tree(start, sizes)))
            for sizes in (SIZES, [StreetSizes(())] * 3)
        )
        yield [
            Sample(
                board,
                bool(side),
                start.stack / start.pot,
                ranges[1 - side],
                HAND_OF_COMBO[combos],
                got - checked[side][1],
            )
            for side, (combos, got) in enumerate(played)
        ]


def fit(flops: Sequence[list[Sample]]) -> Fit:
    """Least squares. Its constant term takes up the bias of valuing both sides by best response."""
    matrices, squares, products = np.array(list(terms().values())), [], []
    for flop in flops:
        rows = np.concatenate([_explanations(sample, matrices) for sample in flop])
        squares.append(rows.T @ rows)
        products.append(rows.T @ np.concatenate([sample.edges for sample in flop]))
    resampled = np.random.default_rng(0).dirichlet(np.ones(len(flops)), 200)
    weights, *others = (
        np.linalg.lstsq(np.tensordot(counts, squares, 1), counts @ np.array(products))[0][: len(matrices)]
        for counts in (np.ones(len(flops)), *resampled)
    )
    found, errors = (
        dict(zip(terms(), row.round(3).tolist(), strict=True)) for row in (weights, np.std(others, axis=0))
    )
    return Fit(found, errors, WEIGHTS)


def _explanations(sample: Sample, matrices: Doubles) -> Doubles:
    sided = matrices if sample.in_position else -matrices.transpose(0, 2, 1)
    chances = facing() * sample.rival
    luck = _hits([card // 4 for card in sample.board]) - _usual_hits()
    by_hand = depth(sample.stack_to_pot) * np.vstack([(sided * chances).sum(axis=2) / chances.sum(axis=1), luck])
    return np.column_stack([by_hand.T[sample.hands], np.ones(len(sample.hands))])


def _hits(ranks: Sequence[int]) -> Doubles:
    """[kind, hand]: whether the hand flops top pair, a lower pair, better than a pair, a set or an overpair."""
    pocket, top = HIGH == LOW, (max(ranks) == HIGH) | (max(ranks) == LOW)
    matched = np.sum([(rank == HIGH) | (rank == LOW) for rank in ranks], axis=0)
    paired = ~pocket & (matched == 1)
    kinds = paired & top, paired & ~top, ~pocket & (matched > 1), pocket & (matched > 0), pocket & (max(ranks) < LOW)
    return np.array(kinds, dtype=np.float64)


@cache
def _usual_hits() -> Doubles:
    total = np.zeros_like(_hits([0]))
    for ranks in product(range(13), repeat=3):
        ways = [4 - (rank == HIGH) - (rank == LOW) - ranks[:place].count(rank) for place, rank in enumerate(ranks)]
        total += np.prod(ways, axis=0) * _hits(ranks)
    return total / (50 * 49 * 48)


def _pot(stack: float, line: Sequence[int]) -> tuple[list[Floats], Round]:
    table, node = table_for(Format(6, stack)), 0
    for index in line:
        node = table.choices(node)[index]
    state, players = table.state(node), np.flatnonzero(~table.tree.folded[node]).tolist()
    start = Round(rules.FLOP, rules.pot(state), int(state[rules.STACK + players[0]]), BIG_BLIND)
    return [table.reach(node, player) for player in players], start


def _draw(weights: Floats, rng: np.random.Generator) -> Floats:
    """A thinned range, with some hands from outside it so that those have values too."""
    full, drawn = weights[HAND_OF_COMBO] / weights.max(), np.zeros(len(COMBOS), np.float32)
    drawn[rng.choice(len(COMBOS), OUTSIDE)] = VANISHING
    inside = rng.permutation(np.flatnonzero(full > 0.05))[:IN_RANGE]
    drawn[inside] = full[inside]
    return drawn


def _collected(spot: Spot) -> list[tuple[Ints, Doubles]]:
    """For each side, its combos and the share of the pot that each is worth."""
    solver = Solver(spot)
    solver.solve(TARGET)
    first = solver.strategy()
    replies = [solver.strategy([index]) for index in range(len(first.actions))]
    second = np.sum([reply.rival_share * reply.evs.max(axis=0) for reply in replies], axis=0)
    return [(first.combos, first.evs.max(axis=0) / spot.pot), (replies[0].combos, second / spot.pot)]
