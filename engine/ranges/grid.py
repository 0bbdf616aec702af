"""A range as a 13x13 grid saved or pasted from a spreadsheet."""

import csv
import re

import numpy as np

from engine.cards import HANDS, RANKS
from engine.compiled import Floats
from engine.errors import InputError

NUMBER = re.compile(r"((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?)\s*(%?)")
LABELS = list(reversed(RANKS))
Rows = list[list[str]]
Place = tuple[int, int]  # A row and a column, from 0.


def read_grid(text: str) -> Floats | None:
    """Weights by starting hand, or None when the text is not a table of numbers."""
    if len(text.splitlines()) < 7:
        return None
    rows = split_rows(text)
    places = places_in(rows)
    return weights_of([rows[row][column] for row, column in places], places) if places else None


def split_rows(text: str) -> Rows:
    delimiter = max("\t;,", key=lambda mark: text.count(mark) >= 80)
    try:
        lines = text.splitlines()
        split = csv.reader(lines, delimiter=delimiter) if text.count(delimiter) >= 80 else map(str.split, lines)
        return [[cell.strip() for cell in row] for row in split]
    except csv.Error as error:
        raise InputError(f"Not a table: {error}.") from None


def weights_of(cells: list[str], places: list[Place]) -> Floats:
    """The numbers are percentages if any is above 1."""
    numbers = [_number(*cell) for cell in zip(cells, places, HANDS, strict=True)]
    in_percent = any(value > 1 for value, signed in numbers if not signed)
    return np.array([value / 100 if signed or in_percent else value for value, signed in numbers], dtype=np.float32)


def places_in(table: Rows) -> list[Place]:
    """Those of the 169 cells, past titles, rank labels and margins. There are none if it is not a table of numbers."""
    if sum(sum(not cell or bool(NUMBER.fullmatch(cell)) for cell in row) >= 10 for row in table) < 7:
        return []
    rows = _under_labels([(number, row) for number, row in enumerate(table) if len(row) >= 10])
    labelled = [(number, row) for number, row in rows if rank_of(_first(row)) in LABELS]
    if [rank_of(_first(row)) for _, row in labelled] == LABELS:
        rows = [(number, row[row.index(_first(row)) + 1 :]) for number, row in labelled]
    for edge in (0, -1):  # A title or an empty row, above and then below.
        while len(rows) > 13 and not any(NUMBER.fullmatch(cell) for cell in rows[edge][1]):
            rows.pop(edge)
    while all(len(row) > 13 and not row[0] for _, row in rows) and any(any(row[13:]) for _, row in rows):
        rows = [(number, row[1:]) for number, row in rows]
    if len(rows) != 13:
        raise InputError(f"A range grid has 13 rows of numbers, and this one has {len(rows)}. Labels must run A to 2.")
    for label, (_, row) in zip(LABELS, rows, strict=True):
        if len(row) < 13 or any(row[13:]):
            raise InputError(f"A range grid has 13 columns, and row {label} has {len(row)}.")
    return [(number, len(table[number]) - len(row) + column) for number, row in rows for column in range(13)]


def cell_name(row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        column, letters = column // 26 - 1, chr(ord("A") + column % 26) + letters
    return f"{letters}{row + 1}"


def rank_of(cell: str) -> str:
    label = re.sub(r"[.,]0+$", "", cell).upper()  # A spreadsheet may have taken the label 9 for a number.
    return "T" if label == "10" else label


def _under_labels(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    for at, (_, row) in enumerate(rows):
        labels = [rank_of(cell) for cell in row if cell]
        if labels[-13:] == LABELS[::-1]:
            raise InputError("The grid's columns run from deuce to ace. Put the aces first, with AA at the top left.")
        if labels[-13:] == LABELS:
            return rows[at + 1 :]
    return rows


def _first(row: list[str]) -> str:
    return next(filter(None, row), "")


def _number(cell: str, place: Place, hand: str) -> tuple[float, bool]:
    """A cell's value, and whether it carried a percent sign."""
    found = NUMBER.fullmatch("0" if cell in ("", "-") else cell)
    if not found or (value := float(found[1].replace(",", "."))) > 100:
        name = f"cell {cell_name(*place)} ({hand})"
        raise InputError(f"The grid's {name} holds {cell[:20]!r}, which is not a fraction or a percentage.")
    return value, bool(found[2])
