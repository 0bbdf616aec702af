"""Find the ranges in a table that has a row for each spot, under headings like Position, Action and Range."""

import csv
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from engine.charts.headings import UNKNOWN, Heading, read_heading
from engine.errors import InputError
from engine.ranges.grid import Rows, cell_name
from engine.ranges.sheets import MOST_COLUMNS

# The headings of the columns that make up a title, in the order in which a title is said.
TITLE_COLUMNS = {
    "seat": "(?:my |hero )?(?:positions?|pos|seat)|hero|spot",
    "rival": "(?:vs|versus|facing|against|villain|opponent|raiser)(?: position)?",
    "stack": "(?:eff |effective )?stacks?(?: size| depth)?(?: bb)?|depth",
    "action": "situation|scenario|action|play",
}
TITLE_COLUMN = re.compile("|".join(f"(?P<{kind}>{names})" for kind, names in TITLE_COLUMNS.items()))
HANDS_COLUMN = re.compile(r"(?:ranges?|hands|hand ranges?)\W*", re.IGNORECASE)
REMARKS = re.compile(r"%|\b(?:notes?|comments?|combos|percent\w*|freq\w*|size|sizing)\b", re.IGNORECASE)
NOTHING = {"", "-", "–", "—", "n/a", "none"}
HEADINGS_WITHIN = 10  # Lines from the top of a text file.
MOST_HEADINGS = 500


class Listed(NamedTuple):
    cell: str
    heading: Heading
    hands: str


def table_in(text: str) -> Rows:
    """The rows of a text file, cut by whichever mark its headings use. There are none if it has no headings."""
    lines = text.splitlines()
    try:
        for mark in "\t;,":
            if any(map(_is_headings, csv.reader(lines[:HEADINGS_WITHIN], delimiter=mark, skipinitialspace=True))):
                rows = csv.reader(text.splitlines(keepends=True), delimiter=mark, skipinitialspace=True)
                return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise InputError(f"Not a table: {error}.") from None
    return []


def find_listed(rows: Rows, sheet: Heading) -> Iterator[Listed]:
    headings, columns, above, seat = list[str](), list[str](), Heading(), ""
    headed = 0
    for number, row in enumerate(rows):
        if _is_headings(row):
            if (headed := headed + sum(map(bool, row))) > MOST_HEADINGS or any(row[MOST_COLUMNS:]):
                raise InputError(f"It is past the limit of {MOST_HEADINGS} headings or {MOST_COLUMNS} columns.")
            headings, columns, seat = row, list(map(_column, row[:MOST_COLUMNS])), ""
            continue
        cells = list(zip_longest(columns, row, fillvalue=""))
        held = [at for at, (kind, cell) in enumerate(cells) if kind == "hands" and cell.lower() not in NOTHING]
        if not held and len(filled := list(filter(None, row))) == 1:  # A title over the rows that follow.
            above, seat = read_heading(filled[0]) | Heading(stacks=above.stacks), ""
            continue
        said = {kind: " ".join(cell for own, cell in cells if own == kind).strip() for kind in TITLE_COLUMNS}
        seat = said["seat"] = said["seat"] or seat  # Merged cells hold their text only at the top.
        if held and (stray := [at for at, (kind, cell) in enumerate(cells) if cell and not kind]):
            raise InputError(f"Cell {cell_name(number, stray[0])} is under no heading. Keep each range in one cell.")
        for at in held:
            heading = read_heading(f"{_title(said)} {headings[at]}") | above | sheet
            if heading.choices == ("call",) and not heading.situations:  # Beside opens, it is seldom a limp.
                heading = replace(heading, situations=(UNKNOWN,))
            yield Listed(cell_name(number, at), heading, row[at])


def _is_headings(row: list[str]) -> bool:
    return sum(map(bool, row)) > 1 and any(map(_title_column, filter(None, row)))


def _title_column(heading: str) -> str:
    found = TITLE_COLUMN.fullmatch(" ".join(re.findall(r"[a-z]+", heading[:80].lower())))
    return found.lastgroup or "" if found else ""


def _column(heading: str) -> str:
    """What it holds."""
    if (kind := _title_column(heading)) or not heading:
        return kind
    holds_hands = HANDS_COLUMN.fullmatch(heading) or read_heading(heading)
    return "hands" if holds_hands and not REMARKS.search(heading) else "remarks"


def _title(said: dict[str, str]) -> str:
    rival, stack = said["rival"], said["stack"]
    faced = "" if rival.lower() in NOTHING else f"vs {re.sub(r'(?i)^vs[. ]+', '', rival)}"
    return " ".join([said["seat"], faced, said["action"], f"{stack}bb" if stack[-1:].isdigit() else stack])
