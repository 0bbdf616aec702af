"""A chart with its repeats left out, small enough to keep hundreds in memory.

A chart's cells are cut into leaves of 169, so that before the flop a leaf is a page. Most pages repeat another.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.cards import HANDS
from engine.compiled import Floats, Ints, inlined

LEAF = len(HANDS)


class Folio(NamedTuple):
    leaves: Floats  # [leaf, row, choice]
    contents: Ints  # Which of them stands at each place in the chart. Several charts bound together have a row each.


def folio(cells: Floats) -> Folio:
    padded = np.pad(cells, ((0, -len(cells) % LEAF), (0, 0))).reshape(-1, LEAF, cells.shape[1])
    numbers: dict[bytes, int] = {}
    contents = np.array([numbers.setdefault(leaf.tobytes(), len(numbers)) for leaf in padded], dtype=np.int64)
    return Folio(padded[np.unique(contents, return_index=True)[1]], contents)


def bind(folios: Sequence[Folio]) -> Folio:
    starts = np.cumsum([0, *(len(one.leaves) for one in folios[:-1])])
    contents = np.array([one.contents for one in folios]) + starts[:, None]
    return Folio(np.concatenate([one.leaves for one in folios]), contents)


@inlined
def locate(contents: Ints, cell: int) -> tuple[int, int]:
    """The leaf and the row of one of a chart's cells."""
    return contents[cell // LEAF], cell % LEAF
