"""What the Book's page and the study page both draw: a line through a tree, and a 13x13 grid at its end."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from engine.cards import HANDS
from engine.compiled import Floats
from engine.errors import InputError
from engine.ranges.text import write_range
from engine.rules.betting import Action
from solver.grid import Grid

RAISE_COLOURS = ("--raise-small", "--raise", "--raise-large", "--all-in")


class Choice(NamedTuple):
    label: str
    line: str | None  # None where nothing follows it.
    taken: bool


class Step(NamedTuple):
    actor: str
    line: str
    choices: list[Choice]


def read_line(text: str) -> list[int]:
    if not re.fullmatch(r"([0-9]{1,2}(\.[0-9]{1,2}){0,60})?", text):
        raise InputError("That line is not in the tree.")
    return [int(index) for index in text.split(".") if index]


def write_line(line: Sequence[int]) -> str:
    return ".".join(map(str, line))


def step(actor: str, line: Sequence[int], depth: int, labels: list[str], continues: list[bool]) -> Step:
    """The decision `depth` actions into the line."""
    choices = [
        Choice(label, write_line([*line[:depth], index]) if goes_on else None, list(line[depth : depth + 1]) == [index])
        for index, (label, goes_on) in enumerate(zip(labels, continues, strict=True))
    ]
    return Step(actor, write_line(line[:depth]), choices)


def drawn(grid: Grid, labels: list[str], ranges: Floats) -> dict[str, Any]:
    """`ranges` is the range that takes each action, by combo, for copying."""
    colours, top = _colours(grid.actions), max(float(grid.reach.max()), 1e-12)
    cells = []
    for hand, name in enumerate(HANDS):
        frequencies, evs = grid.frequencies[:, hand].tolist(), grid.evs[:, hand].tolist()
        stops = (
            f"var({colour}) 0 {100 * end:.1f}%" for colour, end in zip(colours, accumulate(frequencies), strict=True)
        )
        cells.append(
            {
                "hand": name,
                "height": round(100 * float(grid.reach[hand]) / top),
                "stops": ", ".join(stops),
                "lines": [
                    [round(100 * frequency), round(ev, 2)] for frequency, ev in zip(frequencies, evs, strict=True)
                ],
                "priced": any(frequencies),
            }
        )
    texts = map(write_range, ranges)
    actions = [
        {"label": label, "colour": colour, "share": 100 * share, "text": text}
        for label, colour, share, text in zip(labels, colours, grid.overall, texts, strict=True)
    ]
    return {"cells": cells, "actions": actions}


def _colours(actions: list[Action]) -> list[str]:
    count = sum(bool(action.to) for action in actions)
    shades = RAISE_COLOURS[1::2] if count <= 2 else RAISE_COLOURS
    raises = (shades[min(index, len(shades) - 1)] for index in range(count))
    return [next(raises) if action.to else "--fold" if action.verb == "fold" else "--call" for action in actions]
