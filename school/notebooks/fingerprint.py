from collections.abc import Sequence

import numpy as np

from engine.cards import HANDS, numbers
from engine.charts.holdings import DRAWS, MADE
from engine.charts.play import PREFLOP_CELLS, cell_of
from engine.charts.spots import POSITIONS, POSTFLOP_SITUATIONS, PREFLOP_SITUATIONS, STACKS
from engine.observation import Observation
from engine.rules.betting import STREETS


def cell_at(seen: Observation) -> int:
    return cell_of(seen.betting(), numbers(seen.cards), numbers(seen.board))


def fingerprint(seen: Observation) -> str:
    """The chart cell that the spot falls in, by name: `preflop/button/deep/unopened/AJo`, `turn/lead/air/weak`."""
    cell = cell_at(seen)
    if cell < PREFLOP_CELLS:
        return "preflop/" + _named(cell, POSITIONS, STACKS, PREFLOP_SITUATIONS, HANDS)
    return _named(cell - PREFLOP_CELLS, STREETS[1:], POSTFLOP_SITUATIONS, MADE, DRAWS)


def _named(cell: int, *axes: Sequence[str]) -> str:
    places = np.unravel_index(cell, [len(names) for names in axes])
    return "/".join(names[int(at)] for names, at in zip(axes, places, strict=True))
