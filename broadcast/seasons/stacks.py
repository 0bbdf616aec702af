"""Stacks over time, as lines ready for an SVG. The scale is logarithmic, since one stack ends with every chip."""

from itertools import pairwise
from math import log
from typing import NamedTuple

from broadcast.record.graph import HEIGHT, WIDTH
from broadcast.seasons.field import Field
from house.tournaments.models import Contestant, Tournament

MOST_POINTS, MOST_LINES = 120, 100


class Line(NamedTuple):
    who: Contestant
    points: str
    leads: bool


class Mark(NamedTuple):
    value: int
    at: float  # In percent of the way along its axis.


class Stacks(NamedTuple):
    lines: list[Line]  # In the order to paint them: the field, the pros, the leader.
    chips: list[Mark]
    levels: list[Mark]
    left_out: int


def stacks_over_time(tournament: Tournament, field: Field) -> Stacks | None:
    aired = tournament.rounds.filter(number__lte=tournament.aired_rounds)
    levels, last, start = list(aired.values_list("number", "level")), tournament.aired_rounds, tournament.format.stack
    if not levels:
        return None
    sampled = [number for number, _ in levels[:: -(len(levels) // MOST_POINTS + 1)]]
    rounds = [(0, [start] * len(field.everyone)), *aired.filter(number__in=sampled).values_list("number", "stacks")]
    low, high = start // 10, max(2 * start, *(max(stacks) for _, stacks in rounds))

    def height(chips: int) -> float:
        return 1 - log(max(chips, low) / low) / log(high / low)

    def line(who: Contestant) -> Line:
        played = [(number, stacks[who.number]) for number, stacks in rounds if stacks[who.number]]
        played += [(who.out_in or last, 0)] * (not rounds[-1][1][who.number])
        points = " ".join(f"{WIDTH * number / last:.0f},{HEIGHT * height(chips):.0f}" for number, chips in played)
        return Line(who, points, who == field.left[0].who)

    drawn = [one.who for rank, one in enumerate(field.everyone) if rank < MOST_LINES or one.who.origin != "field"]
    began = {level: before for (before, was), (_, level) in pairwise([(0, 0), *levels]) if level != was}
    return Stacks(
        sorted(map(line, drawn), key=lambda one: (one.leads, one.who.origin != "field")),
        [Mark(low * 10**power, round(100 * height(low * 10**power), 1)) for power in range(len(str(high // low)))],
        [Mark(level, round(100 * number / last, 1)) for level, number in began.items()],
        len(field.everyone) - len(drawn),
    )
