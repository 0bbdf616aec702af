"""What a chart was understood to say, as the pages on which it departs from The Machine's."""

from typing import NamedTuple

from engine.cards import HAND_OF_COMBO
from engine.charts.chart import Chart, machine
from engine.charts.holdings import MADE
from engine.charts.spots import FOLD, LEAD, POSITIONS, POSTFLOP_SITUATIONS, STACKS, TINY_BET
from engine.charts.writing import Spread, postflop_spreads, preflop_spreads
from engine.compiled import Floats

DEPTHS = dict(zip(STACKS, ("up to 6 bb", "7 to 13 bb", "14 to 27 bb", "over 27 bb"), strict=True))
SITUATIONS = {
    "unopened": "First in",
    "limped": "Behind limpers",
    "early_raise": "Against an early raise",
    "late_raise": "Against a late raise",
    "three_bet": "Against a three-bet",
    "four_bet": "Against a four-bet",
    "shove": "Against a shove",
    "priced_in": "Priced in",
}


class Change(NamedTuple):
    title: str
    where: str
    page: Floats
    plays_pct: float | None  # Of the 1,326 combos. None after the flop.
    warning: str


def changes(chart: Chart) -> list[Change]:
    return [*map(_preflop, preflop_spreads(chart, machine())), *map(_postflop, postflop_spreads(chart, machine()))]


def _preflop(spread: Spread) -> Change:
    situation, positions, stacks, page = spread
    seats = "Every position" if len(positions) == len(POSITIONS) else _worded(positions)
    depths = "any stack" if len(stacks) == len(STACKS) else ", ".join(DEPTHS[stack] for stack in stacks)
    warning = "Aces fold here. A page needs all of its actions." if page[0, FOLD] > 0.005 else ""
    plays = round(100 * (1 - float(page[HAND_OF_COMBO, FOLD].mean())), 1)
    return Change(SITUATIONS[situation], f"{seats} · {depths}", page, plays, warning)


def _postflop(spread: Spread) -> Change:
    situation, streets, draws, page = spread
    facing_a_bet = situation not in POSTFLOP_SITUATIONS[LEAD:TINY_BET]
    warning = "A monster folds here." if facing_a_bet and page[len(MADE) - 1, FOLD] > 0.005 else ""
    return Change(_worded([situation]), f"{_worded(streets)} · draws: {', '.join(draws)}", page, None, warning)


def _worded(names: list[str]) -> str:
    return ", ".join(names).replace("_", " ").capitalize()
