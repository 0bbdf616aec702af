"""Turn what a challenger sends into a chart: the kit's file, range text, or a spreadsheet's grids and tables."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from engine.cards import HAND_OF_COMBO, HANDS
from engine.charts.chart import Chart, machine, parse_chart
from engine.charts.headings import UNKNOWN, Heading, read_heading
from engine.charts.spots import CHOICES, EARLY_RAISE, LATE_RAISE, POSITIONS, PREFLOP_SITUATIONS, STACKS
from engine.compiled import Floats
from engine.errors import InputError, naming
from engine.files import decoded
from engine.ranges.grid import Rows, split_rows
from engine.ranges.sheets import find_grids
from engine.ranges.text import parse_range
from house.challengers.tables import find_listed, table_in
from house.challengers.workbooks import read_workbook

MOST_MB, MOST_LINES, MOST_CELLS, MOST_RANGES = 2, 10_000, 250_000, 1000
USUAL = Heading(("unopened",), (), ("deep",), ("raise",))
RAISES = EARLY_RAISE, LATE_RAISE
NOTHING_FOUND = "no 13×13 grid, and no range under headings like Position, Action and Range"
KIT_FILE = re.compile(r"^[^\S\n]*+(version\s*=|\[\[)", re.MULTILINE)


class Upload(NamedTuple):
    name: str
    data: bytes


class Range(NamedTuple):
    source: str  # Where it was found, in words.
    heading: Heading
    weights: Floats  # By starting hand.


class Reading(NamedTuple):
    chart: Chart
    ranges: list[Range]
    notes: list[str]


def read_uploads(uploads: Sequence[Upload], spot: str = "") -> Reading:
    """Ranges replace whole pages of the kit's file, or of The Machine's chart. `spot` says what a title leaves out."""
    if sum(len(upload.data) for upload in uploads) > MOST_MB << 20:
        raise InputError(f"That is more than the limit of {MOST_MB} MB.")
    base, ranges, notes, lines, cells = None, list[Range](), list[str](), 0, 0
    for name, data in uploads:
        with naming(name):
            if data.startswith(b"PK"):
                found = list(_from_workbook(name, data, notes))
            elif not KIT_FILE.search(text := decoded(data, "It")):
                lines, cells = lines + len(text.splitlines()), cells + sum(map(text.count, ",;\t"))
                if lines > MOST_LINES or cells > MOST_CELLS:
                    raise InputError(f"That is more than the limit of {MOST_LINES:,} lines or {MOST_CELLS:,} cells.")
                found = _from_grids(name, split_rows(text), Heading()) or _from_table(name, table_in(text), Heading())
                found = found or list(_from_text(name, text))
            elif base is None:
                base = parse_chart(text)
                continue
            else:
                raise InputError("It is a second chart file. Send one.")
            if not found:
                raise InputError(f"It holds {NOTHING_FOUND}.")
        ranges += [_completed(one, read_heading(PurePath(name).stem) | read_heading(spot)) for one in found]
    if base is None and not ranges:
        raise InputError("Choose a file, or paste some ranges.")
    return Reading(_laid_over(base or machine(), ranges), ranges, notes)


def _completed(one: Range, around: Heading) -> Range:
    said = one.heading | around
    heading = said | USUAL
    with naming(one.source):
        if heading.choices == ("fold",):
            raise InputError("Its title gives hands to fold. Give those that play; the rest fold.")
        if len(heading.choices) > 1:
            raise InputError("Its title names two actions. Give each its own range, or put a letter in each cell.")
        if heading.situations == (UNKNOWN,) or (heading.positions == ("big_blind",) and not said.situations):
            raise InputError("It is not clear what it faces. Give it a title like “BB vs BTN call” or “CO vs 3-bet”.")
        if not heading.positions and heading.situations == ("unopened",):
            raise InputError("It does not say which position it is for. Give it a title like “BTN open”.")
    return one._replace(heading=heading)


def _from_workbook(name: str, data: bytes, notes: list[str]) -> Iterator[Range]:
    for title, rows in read_workbook(data).items():
        with naming(f"Sheet {title!r}"):
            sheet = f"{name}, sheet {title!r}", rows, read_heading(title)
            found = _from_grids(*sheet) or _from_table(*sheet)
        if not found and any(map(any, rows)):
            notes.append(f"{name}: the sheet {title!r} was left out. It holds {NOTHING_FOUND}.")
        yield from found


def _from_grids(source: str, rows: Rows, heading: Heading) -> list[Range]:
    return [
        Range(
            f"{source}, grid at {grid.corner}",
            Heading(choices=(choice,) if choice else ()) | read_heading(grid.title) | heading,
            weights,
        )
        for grid in find_grids(rows)
        for choice, weights in grid.ranges.items()
    ]


def _from_table(source: str, rows: Rows, heading: Heading) -> list[Range]:
    if len(listed := list(islice(find_listed(rows, heading), MOST_RANGES + 1))) > MOST_RANGES:
        raise InputError(f"It holds more than the limit of {MOST_RANGES:,} ranges.")
    return [Range(f"{source}, cell {one.cell}", one.heading, _by_hand(one.hands, f"Cell {one.cell}")) for one in listed]


def _from_text(source: str, text: str) -> Iterator[Range]:
    """A line that starts with a title begins a range, which runs on to the next."""
    blocks: list[tuple[int, Heading, list[str]]] = [(1, Heading(), [])]
    for number, line in enumerate(text.splitlines(), 1):
        title, rest = re.split("[:=]|$", line, maxsplit=1)
        if heading := read_heading(title):
            if not rest and re.search(r"\b[2-9TJQKA]{2}[so+,]", title):
                raise InputError(f"Line {number}: Put a colon between the title and its hands.")
            blocks.append((number, heading, [rest]))
        elif not line.lstrip().startswith("#"):
            blocks[-1][2].append(line)
        if len(blocks) > MOST_RANGES:
            raise InputError(f"It holds more than the limit of {MOST_RANGES:,} ranges.")
    above = Heading()
    for number, heading, lines in blocks:
        # A title with no action and no hands of its own, like "BTN", heads those that follow.
        if not "".join(lines).strip() and not heading.choices:
            above = heading
            continue
        weights = _by_hand("\n".join(lines), f"The range at line {number}")
        yield Range(f"{source}, line {number}", heading | above, weights)


def _by_hand(text: str, place: str) -> Floats:
    with naming(place):
        return (np.bincount(HAND_OF_COMBO, parse_range(text)) / np.bincount(HAND_OF_COMBO)).astype(np.float32)


def _laid_over(base: Chart, ranges: list[Range]) -> Chart:
    given: dict[tuple[int, int, int], dict[int, Range]] = {}
    for one in ranges:
        heading, choice = one.heading, CHOICES.index(one.heading.choices[0])
        positions, stacks = map(POSITIONS.index, heading.positions or POSITIONS), map(STACKS.index, heading.stacks)
        for page in product(positions, stacks, map(PREFLOP_SITUATIONS.index, heading.situations)):
            if (other := given.setdefault(page, {}).setdefault(choice, one)) is not one:
                spot = f"{POSITIONS[page[0]]}, {PREFLOP_SITUATIONS[page[2]]}, {CHOICES[choice]}".replace("_", " ")
                why = " A chart tells only early raisers (UTG to HJ) from late ones." * (page[2] in RAISES)
                raise InputError(f"Two ranges are for the same spot ({spot}): {other.source}, and {one.source}.{why}")
    chart = Chart(base.name, base.cells.copy(), base.named)
    for page, by_choice in given.items():
        cells, left = chart.preflop[page], np.ones(len(HANDS), np.float32)
        for choice in reversed(range(1, len(CHOICES))):  # As in a chart file, the bolder choice has first claim.
            cells[:, choice] = np.minimum(left, by_choice[choice].weights) if choice in by_choice else 0
            left -= cells[:, choice]
        cells[:, 0] = left
    return chart
