"""A range as a 13x13 grid saved or pasted from a spreadsheet."""

import csv
import re

import numpy as np

from engine.cards import HANDS, RANKS
from engine.compiled import Floats
from engine.errors import InputError

NUMBER = re.compile(r"((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?)\s*(%?)")
LABELS = list(reversed(RANKS))


def read_grid(text: str) -> Floats | None:
    """Weights by starting hand, or None when the text is not a table of numbers."""
    if len(text.splitlines()) < 7:
        return None
    rows = split_rows(text)
    if sum(sum(not cell or bool(NUMBER.fullmatch(cell)) for cell in row) >= 10 for row in rows) < 7:
        return None
    return weights_of(_cells([row for row in rows if len(row) >= 10]), [f"cell for {hand}" for hand in HANDS])


def split_rows(text: str) -> list[list[str]]:
    delimiter = max("\t;,", key=lambda mark: text.count(mark) >= 80)
    try:
        lines = text.splitlines()
        split = csv.reader(lines, delimiter=delimiter) if text.count(delimiter) >= 80 else map(str.split, lines)
        return [[cell.strip() for cell in row] for row in split]
    except csv.Error as error:
        raise InputError(f"Not a table: {error}.") from None


def weights_of(cells: list[str], names: list[str]) -> Floats:
    """The numbers are percentages if any is above 1. `names` are what an error calls each cell."""
    numbers = [_number(cell, name) for cell, name in zip(cells, names, strict=True)]
    in_percent = any(value > 1 for value, signed in numbers if not signed)
    return np.array([value / 100 if signed or in_percent else value for value, signed in numbers], dtype=np.float32)


def _cells(rows: list[list[str]]) -> list[str]:
    """The 169 cells, without titles, rank labels or the empty margins around them."""
    for number, row in enumerate(rows):
        labels = [rank_of(cell) for cell in row if cell]
        if labels[-13:] == LABELS[::-1]:
            raise InputError("The grid's columns run from deuce to ace. Put the aces first, with AA at the top left.")
        if labels[-13:] == LABELS:
            rows = rows[number + 1 :]
            break
    labelled = [row for row in rows if rank_of(next(filter(None, row), "")) in LABELS]
    if [rank_of(next(filter(None, row))) for row in labelled] == LABELS:
        rows = [row[row.index(next(filter(None, row))) + 1 :] for row in labelled]
    for edge in (0, -1):  # A title or an empty row, above and then below.
        while len(rows) > 13 and not any(NUMBER.fullmatch(cell) for cell in rows[edge]):
            rows.pop(edge)
    while rows and all(len(row) > 13 and not row[0] for row in rows) and any(any(row[13:]) for row in rows):
        rows = [row[1:] for row in rows]
    if len(rows) != 13:
        raise InputError(f"A range grid has 13 rows of numbers, and this one has {len(rows)}. Labels must run A to 2.")
    for label, row in zip(LABELS, rows, strict=True):
        if len(row) < 13 or any(row[13:]):
            raise InputError(f"A range grid has 13 columns, and row {label} has {len(row)}.")
    return [cell for row in rows for cell in row[:13]]


def rank_of(cell: str) -> str:
    label = re.sub(r"[.,]0+$", "", cell).upper()  # A spreadsheet may have taken the label 9 for a number.
    return "T" if label == "10" else label


def _number(cell: str, name: str) -> tuple[float, bool]:
    """A cell's value, and whether it carried a percent sign."""
    found = NUMBER.fullmatch("0" if cell in ("", "-") else cell)
    if not found or (value := float(found[1].replace(",", "."))) > 100:
        raise InputError(f"The grid's {name} holds {cell[:20]!r}, which is not a fraction or a percentage.")
    return value, bool(found[2])
