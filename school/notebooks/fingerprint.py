import numpy as np

from engine.cards import HANDS, numbers
from engine.charts.holdings import DRAWS, MADE
from engine.charts.play import POSTFLOP_SHAPE, PREFLOP_CELLS, PREFLOP_SHAPE, cell_of
from engine.charts.spots import POSITIONS, POSTFLOP_SITUATIONS, PREFLOP_SITUATIONS, STACKS
from engine.observation import Observation
from engine.rules.betting import STREETS


def cell_at(seen: Observation) -> int:
    return cell_of(seen.betting(), numbers(seen.cards), numbers(seen.board))


def fingerprint(seen: Observation) -> str:
    """The chart cell that the spot falls in, by name: `preflop/button/deep/unopened/AJo`, `turn/lead/air/weak`."""
    cell = cell_at(seen)
    if cell < PREFLOP_CELLS:
        axes = zip((POSITIONS, STACKS, PREFLOP_SITUATIONS, HANDS), np.unravel_index(cell, PREFLOP_SHAPE), strict=True)
        return "/".join(["preflop", *(names[at] for names, at in axes)])
    places = np.unravel_index(cell - PREFLOP_CELLS, POSTFLOP_SHAPE)
    return "/".join(
        names[at] for names, at in zip((STREETS[1:], POSTFLOP_SITUATIONS, MADE, DRAWS), places, strict=True)
    )
