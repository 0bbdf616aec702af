"""What the events add up to: a season's standings, the pros' finishes and the hall of champions."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.query import paged
from house.models import Contestant, Season
from house.seasons.running import EVENTS
from house.seasons.standings import results, seats, seats_at, standings
from solver.icm import LADDER
from solver.intervals import clustered

HALL_PAGE = 12


class Finishes(NamedTuple):
    who: Contestant
    places: list[tuple[Contestant, float]]  # Each with how far down its field it was, in percent.
    mean: float
    interval: float | None
    span: tuple[float, float, float]  # The interval's ends and the mean, on the same scale.
    cashes: int


def season_page(request: HttpRequest, number: int | None = None) -> HttpResponse:
    season = Season.objects.first() if number is None else get_object_or_404(Season, number=number)
    if season is None:
        return render(request, "broadcast/seasons/final.html")
    events = list(season.events.defer("tape", "saved", "clock_changes"))
    context = {
        "season": season,
        "seasons": Season.objects.order_by("number"),
        "seats": final_table(season),
        "events": [*events, *[None] * (EVENTS - len(events))],
        "standings": [
            (one, [one.places.get(event.id) for event in events] + [None] * (EVENTS - len(events)))
            for one in standings(season)
        ],
        "ladder": ", ".join(f"{points:g}" for points in LADDER),
    }
    return render(request, "broadcast/seasons/season.html", context)


def pros(request: HttpRequest) -> HttpResponse:
    """A pro's chart and each of its models are different players, with a line each."""
    by_mind: dict[object, list[Contestant]] = defaultdict(list)
    for finisher in results().filter(origin="pro").annotate(entrants=F("tournament__season__entrants")):
        by_mind[finisher.resident_id, finisher.mind, finisher.label].append(finisher)
    lines = sorted(map(_finishes, by_mind.values()), key=lambda line: line.mean)
    return render(request, "broadcast/seasons/pros.html", {"lines": lines})


def hall(request: HttpRequest) -> HttpResponse:
    decided = Season.objects.exclude(champion=None).select_related("champion", "game")
    page = paged(request, "titles", decided, HALL_PAGE)
    seated = seats_at(page["titles"])
    page["titles"] = [(one, seated[one.number], one.game and one.game.hand_number) for one in page["titles"]]
    return render(request, "broadcast/seasons/hall.html", page)


def final_table(season: Season) -> list[Contestant | None]:
    taken = seats(season)
    return [*taken, *[None] * (EVENTS - len(taken))]


def _finishes(own: list[Contestant]) -> Finishes:
    places, entrants = [one.place or 0 for one in own], fmean(vars(one)["entrants"] for one in own)
    mean, interval = fmean(places), clustered(enumerate(places)).mean.margin

    def along(place: float) -> float:
        return round(100 * min(1, max(0, (place - 1) / (entrants - 1))), 1)

    span = along(mean - (interval or 0)), along(mean + (interval or 0)), along(mean)
    dots = [(one, along(place)) for one, place in zip(own, places, strict=True)]
    return Finishes(own[-1], dots, mean, interval, span, sum(one.prize > 0 for one in own))
