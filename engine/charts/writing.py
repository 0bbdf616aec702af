"""A chart as a file that stands alone: it extends nothing, so it plays the same whatever the library becomes."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from engine.cards import HAND_OF_COMBO
from engine.charts.chart import Chart
from engine.charts.holdings import DRAWS, MADE
from engine.charts.spots import CHOICES, POSITIONS, POSTFLOP_SITUATIONS, PREFLOP_SITUATIONS, STACKS
from engine.compiled import Floats
from engine.ranges.text import write_range
from engine.rules.betting import STREETS


class Spread(NamedTuple):
    """One page, and places where a chart has it: in this situation, every pairing of the two lists."""

    situation: str
    firsts: list[str]  # Positions before the flop, and streets after it.
    seconds: list[str]  # Stack bands before the flop, and draws after it.
    page: Floats  # [row, choice]


def preflop_spreads(chart: Chart, unlike: Chart | None = None) -> Iterator[Spread]:
    for number, situation in enumerate(PREFLOP_SITUATIONS):
        other = unlike.preflop[:, :, number] if unlike else None
        yield from _spreads(situation, chart.preflop[:, :, number], other, POSITIONS, STACKS)


def postflop_spreads(chart: Chart, unlike: Chart | None = None) -> Iterator[Spread]:
    for number, situation in enumerate(POSTFLOP_SITUATIONS):
        other = unlike.postflop[:, number].swapaxes(1, 2) if unlike else None
        yield from _spreads(situation, chart.postflop[:, number].swapaxes(1, 2), other, STREETS[1:], DRAWS)


def write_chart(chart: Chart, name: str) -> str:
    """Frequencies are kept to a thousandth."""
    lines = ["version = 1", f"name = {json.dumps(name, ensure_ascii=False)}"]
    for situation, positions, stacks, page in preflop_spreads(chart):
        lines += ["", "[[preflop]]", *_lists(situations=[situation], positions=positions, stacks=stacks)]
        ranges = ((choice, write_range(page[HAND_OF_COMBO, column])) for column, choice in enumerate(CHOICES) if column)
        lines += [f'{choice} = "{text}"' for choice, text in ranges if text]
    for situation, streets, draws, page in postflop_spreads(chart):
        lines += ["", "[[postflop]]", *_lists(situations=[situation], streets=streets, draws=draws), "[postflop.hands]"]
        for made, row in zip(MADE, page.tolist(), strict=True):
            # Rounding down, so that a row never adds up to more than 1.
            shares = {choice: int(1000 * share + 1e-3) / 1000 for choice, share in zip(CHOICES, row, strict=True)}
            mix = ", ".join(f"{choice} = {share:g}" for choice, share in shares.items() if share and choice != "fold")
            lines.append(f"{made} = {{ {mix} }}" if mix else f"{made} = {{}}")
    return "\n".join([*lines, ""])


def _spreads(
    situation: str, pages: Floats, unlike: Floats | None, firsts: tuple[str, ...], seconds: tuple[str, ...]
) -> Iterator[Spread]:
    places: dict[tuple[bytes, int], list[int]] = defaultdict(list)
    for first, second in product(range(len(firsts)), range(len(seconds))):
        if unlike is None or abs(pages[first, second] - unlike[first, second]).max() > 1e-3:
            places[pages[first, second].tobytes(), first].append(second)
    alike: dict[tuple[bytes, tuple[int, ...]], list[int]] = defaultdict(list)
    for (page, first), columns in places.items():
        alike[page, tuple(columns)].append(first)
    for (_, own), rows in alike.items():
        yield Spread(situation, [firsts[row] for row in rows], [seconds[one] for one in own], pages[rows[0], own[0]])


def _lists(**named: list[str]) -> list[str]:
    return [f"{key} = {json.dumps(names)}" for key, names in named.items()]
