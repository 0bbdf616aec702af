"""Find the 13x13 grids on a sheet, wherever they lie and whatever their cells hold."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.cards import HANDS
from engine.compiled import Floats
from engine.errors import InputError
from engine.ranges.grid import LABELS, NUMBER, Rows, cell_name, places_in, rank_of, weights_of

TICKS = {"x", "y", "yes", "true", "✓", "✔"}
BLANKS = {"f", "fold", "n", "no", "false", "-", "–", "—"}
LETTERS = {
    "call": {"c", "call", "l", "limp"},
    "raise": {"r", "raise"},
    "big": {"b", "big"},
    "all_in": {"a", "ai", "all in", "all-in", "allin", "shove", "jam"},
}
LEGEND = re.compile(r"\b[a-z] ?[=:] ?[a-z3-5][\w-]+(?: in\b)?", re.IGNORECASE)  # Like `R = raise`.
TITLE_ROWS, MOST_GRIDS, MOST_COLUMNS = 3, 300, 200


class Corner(NamedTuple):
    top: int  # The row and the column of AA.
    left: int
    edge: int  # The row of the labels above it, or else its own.


class Grid(NamedTuple):
    title: str
    corner: str  # The cell of AA.
    ranges: dict[str, Floats]  # Weights by starting hand: under the actions that cells name, and the rest under "".


def find_grids(rows: Rows) -> list[Grid]:
    """Those under rank labels, or with their hands written in. Failing those, the sheet may be one bare grid."""
    if len(found := list(islice(_corners(rows), MOST_GRIDS + 1))) > MOST_GRIDS:
        raise InputError(f"It holds more than the limit of {MOST_GRIDS} grids.")
    return [_grid(rows, corner, found) for corner in found] or _bare_grid(rows)


def _bare_grid(rows: Rows) -> list[Grid]:
    filled = [cell for row in rows for cell in row if cell]
    values = [cell for cell in filled if NUMBER.fullmatch(_as_number(cell))]
    if 2 * len(values) < len(filled) - 13 - TITLE_ROWS or not values:  # Range text or notes, even allowing for labels.
        return []
    if any(any(row[MOST_COLUMNS:]) for row in rows):
        return []
    width = min(MOST_COLUMNS, max(map(len, rows)))
    cells = ([_cell(rows, row, column) for column in range(width)] for row in range(len(rows)))
    whole = len(values) >= len(HANDS)  # Then an empty row is only a gap.
    table = [list(map(_as_number, row)) if any(row) or not whole else [] for row in cells]
    if not (places := places_in(table)):
        return []
    weights = weights_of([table[row][column] for row, column in places], places)
    if not whole and not (weights[:13].any() and weights[::13].any()):
        raise InputError("An empty first row or column may be a margin. Label the rows and columns from A to 2.")
    titles = (cell for row in rows[:TITLE_ROWS] for cell in row if cell[:1].isalpha() and len(cell) > 1)
    return [Grid(next(titles, ""), cell_name(*places[0]), {"": weights})]


def _corners(rows: Rows) -> Iterator[Corner]:
    labelled = set()
    for row, cells in enumerate(rows):
        for column in _label_runs(row, cells):
            # Empty rows may lie under the labels, where the rows have labels of their own to say so.
            below = next((at for at in range(row + 1, len(rows)) if any(rows[at])), row + 1)
            top = below if _cell(rows, below, column - 1).upper() == "A" else row + 1
            labelled.add((top, column))
            yield Corner(top, column, row)
        for column, cell in enumerate(cells):
            if cell.upper() == "AA" and (row, column) not in labelled and _has_pairs(rows, row, column):
                yield Corner(row, column, row)


def _label_runs(row: int, cells: list[str]) -> Iterator[int]:
    """The columns at which A, K, Q and the rest begin. A run that is nearly right is refused."""
    if len({cell.upper() for cell in cells} & set("KQJ")) < 2:
        return
    labels = [*map(rank_of, cells), *[""] * 13]
    for column in range(len(cells)):
        wrong = [at for at, label in enumerate(LABELS) if labels[column + at] != label]
        if not wrong:
            yield column
        elif len(wrong) < 3 or wrong[0] > 2:
            cell, wanted = cell_name(row, column + wrong[0]), LABELS[wrong[0]]
            raise InputError(f"Cell {cell} should label the column {wanted}. Columns run A to 2, with no gaps.")


def _has_pairs(rows: Rows, top: int, left: int) -> bool:
    return [_cell(rows, top + step, left + step).upper() for step in (1, 2)] == ["KK", "QQ"]


def _grid(rows: Rows, corner: Corner, corners: list[Corner]) -> Grid:
    top, left, edge = corner
    places = [(top + row, left + column) for row in range(13) for column in range(13)]
    cells = [_cell(rows, *place) for place in places]
    if edge < top:
        _check_labels(rows, top, left)
    written = [cell.replace("10", "T").lower() == hand.lower() for cell, hand in zip(cells, HANDS, strict=True)]
    if all(written) or not any(cells):
        fault = "names every hand" if any(cells) else "is empty"
        raise InputError(
            f"The grid at {cell_name(top, left)} {fault}, and colours are not read. Put a number, an x or a letter for "
            "the action in each cell that plays."
        )
    words = ["x" if own else cell for cell, own in zip(cells, written, strict=True)]
    ranges = {
        choice: np.array([word.lower() in marks for word in words], np.float32) for choice, marks in LETTERS.items()
    }
    letters = set().union(*LETTERS.values())
    numbers = ["" if word.lower() in letters else _as_number(word) for word in words]
    ranges[""] = weights_of(numbers, places)
    ranges = {choice: weights for choice, weights in ranges.items() if weights.any()} or {"": ranges[""]}
    return Grid(_title(rows, edge, left, corners), cell_name(top, left), ranges)


def _as_number(cell: str) -> str:
    return "100%" if cell.lower() in TICKS else "0" if cell.lower() in BLANKS else cell


def _check_labels(rows: Rows, top: int, left: int) -> None:
    if top + 13 > len(rows) and not left:
        raise InputError(f"The grid at {cell_name(top, left)} has {len(rows) - top} rows, and needs 13.")
    labels = [rank_of(_cell(rows, top + row, left - 1)) for row in range(13)]
    for row, (label, wanted) in enumerate(zip(labels, LABELS, strict=True)):
        if label != wanted and set(labels) & set(LABELS[:4]):
            raise InputError(f"Cell {cell_name(top + row, left - 1)} should label the row {wanted}. Rows run A to 2.")


def _title(rows: Rows, edge: int, left: int, corners: list[Corner]) -> str:
    """The corner beside the labels, and then the nearest text above that is not part of another grid."""
    floor = max((top + 13 for top, other, _ in corners if top + 13 <= edge and abs(other - left) < 13), default=0)
    for row in range(edge - 1, max(floor, edge - TITLE_ROWS) - 1, -1):
        above = " ".join(filter(None, (_cell(rows, row, column) for column in range(left - 1, left + 13))))
        if above := LEGEND.sub("", above).strip(" ,;|"):
            return f"{_cell(rows, edge, left - 1)} {above}".strip()
    return _cell(rows, edge, left - 1)


def _cell(rows: Rows, row: int, column: int) -> str:
    return " ".join(rows[row][column].split()) if row < len(rows) and 0 <= column < len(rows[row]) else ""
