"""The chart file: TOML rules, each of which fills in some cells. A later rule overrides an earlier one."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import NDArray

from engine.cards import HAND_OF_COMBO, HANDS
from engine.charts.holdings import DRAWS, MADE
from engine.charts.play import POSTFLOP_CELLS, POSTFLOP_SHAPE, PREFLOP_CELLS, PREFLOP_SHAPE
from engine.charts.spots import CHOICES, POSITIONS, POSTFLOP_SITUATIONS, PREFLOP_SITUATIONS, STACKS
from engine.compiled import Floats
from engine.documents import read_toml
from engine.errors import InputError
from engine.ranges.text import parse_range
from engine.rules.betting import STREETS

LIBRARY = Path(__file__).parent / "library"
MOST_CHART_MB = 2  # One that mixes every choice in every cell takes 1.5.
MOST_RULES = 500  # Twice what it takes to give every page its own.
Mix = dict[str, Annotated[float, Meta(ge=0, le=1)]]


class Chart(Struct, frozen=True):
    name: str
    cells: Floats
    named: NDArray[np.bool_]  # The cells that a rule spoke of. The rest merely fold.

    @property
    def preflop(self) -> Floats:
        """[position, stack band, situation, starting hand, choice]"""
        return self.cells[:PREFLOP_CELLS].reshape(*PREFLOP_SHAPE, -1)

    @property
    def postflop(self) -> Floats:
        """[street, situation, made class, draw class, choice]"""
        return self.cells[PREFLOP_CELLS:].reshape(*POSTFLOP_SHAPE, -1)


class PreflopRule(Struct, forbid_unknown_fields=True):
    situations: list[str]
    positions: list[str] = field(default_factory=list)
    stacks: list[str] = field(default_factory=list)
    fold: str = ""
    call: str = ""
    raise_: str = field(name="raise", default="")
    big: str = ""
    all_in: str = ""


class PostflopRule(Struct, forbid_unknown_fields=True):
    situations: list[str]
    hands: dict[str, Mix]
    streets: list[str] = field(default_factory=list)
    draws: list[str] = field(default_factory=list)


class ChartFile(Struct, forbid_unknown_fields=True):
    version: Literal[1]
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    extends: str | None = None
    preflop: Annotated[list[PreflopRule], Meta(max_length=MOST_RULES)] = field(default_factory=list)
    postflop: Annotated[list[PostflopRule], Meta(max_length=MOST_RULES)] = field(default_factory=list)


def library_text(name: str) -> str:
    known = sorted(path.stem for path in LIBRARY.glob("*.toml"))
    if name not in known:
        raise InputError(f"There is no chart called {name!r}. The league's charts are {', '.join(known)}.")
    return (LIBRARY / f"{name}.toml").read_text(encoding="utf-8")


@lru_cache
def machine() -> Chart:
    """The control's public chart."""
    return parse_chart(library_text("machine"))


@lru_cache(maxsize=64)
def parse_chart(text: str) -> Chart:
    try:
        file = msgspec.convert(read_toml(text, "a chart"), ChartFile)
    except msgspec.ValidationError as error:
        raise InputError(f"Not a chart: {error}.") from None
    base = parse_chart(library_text(file.extends)) if file.extends else _blank()
    chart = Chart(file.name, base.cells.copy(), base.named.copy())
    rules: list[PreflopRule | PostflopRule] = [*file.preflop, *file.postflop]
    for number, rule in enumerate(rules, 1):
        try:
            if isinstance(rule, PreflopRule):
                _fill_preflop(chart, rule)
            else:
                _fill_postflop(chart, rule)
        except InputError as error:
            where = (
                f"preflop rule {number}"
                if number <= len(file.preflop)
                else f"postflop rule {number - len(file.preflop)}"
            )
            raise InputError(f"In {where}: {error}") from None
    return chart


def _blank() -> Chart:
    cells = np.zeros((PREFLOP_CELLS + POSTFLOP_CELLS, len(CHOICES)), dtype=np.float32)
    cells[:, 0] = 1
    return Chart("", cells, np.zeros(len(cells), dtype=bool))


def _fill_preflop(chart: Chart, rule: PreflopRule) -> None:
    # The bolder choice has first claim on a hand, so `call` may name a whole range and get what the raises leave.
    cells, left = np.zeros((len(HANDS), len(CHOICES)), np.float32), np.ones(len(HANDS))
    for choice, text in reversed(list(enumerate((rule.call, rule.raise_, rule.big, rule.all_in), 1))):
        taken = np.minimum(left, np.bincount(HAND_OF_COMBO, parse_range(text)) / np.bincount(HAND_OF_COMBO))
        cells[:, choice], left = taken, left - taken
    cells[:, 0] = left.round(6)
    pages = _pick(rule.positions, POSITIONS), _pick(rule.stacks, STACKS), _pick(rule.situations, PREFLOP_SITUATIONS)
    chart.preflop[np.ix_(*pages)] = cells
    named = (left < 1) | (np.bincount(HAND_OF_COMBO, parse_range(rule.fold)) > 0)
    chart.named[:PREFLOP_CELLS].reshape(PREFLOP_SHAPE)[np.ix_(*pages)] = named


def _fill_postflop(chart: Chart, rule: PostflopRule) -> None:
    streets, situations = _pick(rule.streets, STREETS[1:]), _pick(rule.situations, POSTFLOP_SITUATIONS)
    for made, mix in rule.hands.items():
        cells = np.zeros(len(CHOICES))
        for choice, frequency in mix.items():
            cells[_pick([choice], CHOICES)] = frequency
        if cells.sum() > 1 + 1e-6:
            raise InputError(f"the frequencies for {made} add up to more than 1.")
        cells[0] = max(0, round(1 - cells[1:].sum(), 6))
        where = np.ix_(streets, situations, _pick([made], MADE), _pick(rule.draws, DRAWS))
        chart.postflop[where] = cells
        chart.named[PREFLOP_CELLS:].reshape(POSTFLOP_SHAPE)[where] = True


def _pick(chosen: list[str], known: tuple[str, ...]) -> list[int]:
    """The indexes of these names. Naming none picks them all."""
    if unknown := set(chosen) - set(known):
        raise InputError(f"{unknown.pop()!r} is not one of {', '.join(known)}.")
    return [index for index, name in enumerate(known) if name in chosen or not chosen]
