"""A chart from five habits: The Machine's, bent. This is how a field of hundreds each has its own."""

from functools import cache
from random import Random

import numpy as np
from msgspec import Struct

from engine.cards import COMBOS, HAND_OF_COMBO
from engine.charts.chart import machine
from engine.charts.folio import LEAF, Folio, folio
from engine.charts.holdings import DRAWS, MADE, WEAK_PAIR
from engine.charts.play import POSTFLOP_CELLS, PREFLOP_CELLS
from engine.charts.spots import BIG, CALL, CHOICES, FOLD, RAISE
from engine.compiled import Floats, Ints

UNMADE = np.flatnonzero(np.arange(POSTFLOP_CELLS) // len(DRAWS) % len(MADE) < WEAK_PAIR)


class Style(Struct, frozen=True):
    """The defaults are The Machine. A share below zero moves frequency the other way."""

    looseness: float = 1  # How many times as wide each range is, before the flop.
    aggression: float = 0  # The share of calls that become raises.
    sizing: float = 0  # The share of raises that become big ones.
    stickiness: float = 0  # After the flop, the share of folds that become calls,
    bluffing: float = 0  # and of folds and checks without a pair that become raises.

    def __str__(self) -> str:
        width = "Tight" if self.looseness < 0.9 else "Loose" if self.looseness > 1.3 else "Solid"
        temper = "passive" if self.aggression < -0.15 else "aggressive" if self.aggression > 0.05 else "steady"
        return f"{width} and {temper}"


def draw_style(rng: Random) -> Style:
    habits = (
        rng.triangular(0.6, 1.9, 1),
        rng.triangular(-0.5, 0.25, 0),
        rng.uniform(-0.5, 0.6),
        rng.triangular(-0.15, 0.25, 0),
        rng.triangular(-0.5, 0.1, 0),
    )
    return Style(*(round(habit, 3) for habit in habits))


def styled(style: Style) -> Folio:
    (leaves, contents), places, rows_by_place = _pattern()
    # A hand plays as The Machine plays the one that stands that much higher in the page's order.
    stand_ins = np.minimum(places / style.looseness, len(COMBOS) - 1).astype(np.int64)
    rows = np.take_along_axis(rows_by_place, stand_ins, axis=1).ravel()
    cells = leaves.reshape(-1, len(CHOICES))
    temper = _shift(CALL, RAISE, style.aggression) @ _shift(RAISE, BIG, style.sizing)
    preflop, postflop = cells.take(rows, axis=0) @ temper, cells[len(rows) :] @ temper
    postflop[UNMADE] = postflop[UNMADE] @ _shift(FOLD, RAISE, style.bluffing)
    postflop = postflop @ _shift(FOLD, CALL, style.stickiness)
    return Folio(np.concatenate([preflop, postflop]).reshape(leaves.shape), contents)


def _shift(meeker: int, bolder: int, share: float) -> Floats:
    giver, taker = (meeker, bolder) if share > 0 else (bolder, meeker)
    matrix = np.eye(len(CHOICES), dtype=np.float32)
    matrix[giver, giver], matrix[giver, taker] = 1 - abs(share), abs(share)
    return matrix


@cache
def _pattern() -> tuple[Folio, Ints, Ints]:
    """The Machine's folio. For each preflop page, each hand's place among the 1,326 combos, and each place's row."""
    pattern = folio(machine().cells)
    pages = pattern.leaves[: pattern.contents[PREFLOP_CELLS // LEAF]]
    played, raised = 1 - pages[..., FOLD], pages[..., RAISE:].sum(axis=2)
    overall = np.broadcast_to((played + raised).sum(axis=0), played.shape)
    orders, combos = np.lexsort((-overall, -raised, -played)), np.bincount(HAND_OF_COMBO)
    places = np.empty_like(orders)
    np.put_along_axis(places, orders, combos[orders].cumsum(axis=1) - combos[orders] // 2, axis=1)
    return (
        pattern,
        places,
        np.array([np.repeat(order, combos[order]) + LEAF * page for page, order in enumerate(orders)]),
    )
