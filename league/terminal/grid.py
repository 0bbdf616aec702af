"""A strategy as a 13x13 grid, each cell split by how often its hand takes each action."""

import numpy as np
from rich.table import Table
from rich.text import Text

from engine.cards import HANDS
from solver.grid import Grid, labels

CELL = 5
PASSIVE = {"fold": "#3d6fb3", "check": "#2f8f62", "call": "#2f8f62"}
RAISES = ("#d9822b", "#c9503a", "#9c2f45", "#6e2456")


def draw(strategy: Grid, in_colour: bool) -> tuple[Table, Table]:
    """The grid and its key. Without colour, a cell gives its likeliest action's letter and frequency."""
    raises = iter([*RAISES, *RAISES[-1:] * len(strategy.actions)])
    colours = [PASSIVE.get(action.verb) or next(raises) for action in strategy.actions]
    letters = [chr(ord("a") + index) for index in range(len(colours))]
    mixes, grid = strategy.mixes(), Table.grid(padding=(0, 1))

    def cell(hand: str) -> Text:
        mix = mixes.get(hand)
        if not in_colour:
            return Text(f"{hand}\n" + (f"{letters[int(np.argmax(mix))]}{max(mix):.0%}" if mix else "·").ljust(CELL))
        text = Text(hand.center(CELL), style="bold white" if mix else "grey35")
        for column in range(CELL if mix else 0):
            action = min(int(np.searchsorted(np.cumsum(mix or []), (column + 0.5) / CELL)), len(colours) - 1)
            text.stylize(f"on {colours[action]}", column, column + 1)
        return text

    for row in range(13):
        grid.add_row(*map(cell, HANDS[13 * row : 13 * row + 13]))
    key = Table.grid(padding=(0, 2))
    for letter, colour, label, share in zip(letters, colours, labels(strategy.actions), strategy.overall, strict=True):
        key.add_row(Text("  ", style=f"on {colour}") if in_colour else letter, label, f"{share:6.1%}")
    return grid, key
