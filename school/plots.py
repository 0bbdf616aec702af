"""Figures placed on one axis, for the interval plots. Positions are percentages of its width."""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

from solver.intervals import Figure


class Placed(NamedTuple):
    figure: Figure
    at: float
    start: float
    end: float


class Axis:
    """It always holds zero. `rooted` stretches the small values, where good minds crowd together."""

    def __init__(self, figures: Iterable[Figure], rooted: bool = False) -> None:
        ends = [0, *(end for one in figures for end in (one.value, one.low, one.high) if end is not None)]
        self.rooted, least, most = rooted, 0 if rooted else min(ends), max(ends)
        rough = max(most - least, 1e-3) / 4
        self.step = next(step for times in (1, 2, 5, 10) if (step := times * 10.0 ** floor(log10(rough))) >= rough)
        self.least, self.most = floor(least / self.step) * self.step, max(1, ceil(most / self.step)) * self.step

    def position(self, value: float) -> float:
        share = max(0, (value - self.least) / (self.most - self.least))
        return round(100 * (share**0.5 if self.rooted else share), 2)

    def place(self, figure: Figure) -> Placed:
        value = figure.value or 0
        ends = (value if end is None else end for end in (figure.low, figure.high))
        return Placed(figure, self.position(value), *map(self.position, ends))

    @property
    def zero(self) -> float:
        return self.position(0)

    @property
    def ticks(self) -> list[tuple[str, float]]:
        values = [self.least + self.step * index for index in range(round((self.most - self.least) / self.step) + 1)]
        if self.rooted:
            values = [0, self.step / 10, *values[1:]]
        return [(f"{round(value, 9):,g}".replace("-", "−"), self.position(value)) for value in values]
