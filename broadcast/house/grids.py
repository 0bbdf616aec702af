from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.cards import HANDS
from engine.charts.folio import Folio
from engine.charts.play import PREFLOP_SHAPE
from engine.charts.spots import BUTTON, STACKS, UNOPENED
from engine.compiled import Floats


class Cell(NamedTuple):
    """In percent, and cumulative from the boldest choice, as a gradient's stops are."""

    hand: str
    shove: int
    big: int
    raises: int
    plays: int


def grid(page: Floats, rows: Sequence[str] = HANDS) -> list[Cell]:
    stops = (100 * page[:, ::-1].cumsum(axis=1)).round().astype(int).tolist()
    return [Cell(hand, *own[:-1]) for hand, own in zip(rows, stops, strict=True)]


def button_opens(chart: Folio) -> list[Cell]:
    page = np.ravel_multi_index((BUTTON, STACKS.index("deep"), UNOPENED), PREFLOP_SHAPE[:3])
    return grid(chart.leaves[chart.contents[page]])
