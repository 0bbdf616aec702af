"""What the events add up to: a season's standings, the pros' finishes and the hall of champions."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.query import paged
from house.models import Contestant, Season
from house.seasons.running import EVENTS
from house.seasons.standings import results, seats, seats_at, standings
from solver.icm import LADDER
from solver.intervals import clustered

HALL_PAGE, MOST_DOTS = 12, 60


class Finish(NamedTuple):
    contestant: int
    place: int
    prize: int
    entrants: int


class Finishes(NamedTuple):
    who: Contestant
    events: int
    places: list[tuple[Finish, float]]  # The latest, each with how far down its field it was, in percent.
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
    by_mind: dict[object, list[Finish]] = defaultdict(list)
    columns = "resident", "mind", "label", "id", "place", "prize", "tournament__season__entrants"
    for resident, mind, label, *finish in results().filter(origin="pro").values_list(*columns):
        by_mind[resident, mind, label].append(Finish(*finish))
    latest = results().in_bulk([own[-1].contestant for own in by_mind.values()])
    lines = sorted((_finishes(latest[own[-1].contestant], own) for own in by_mind.values()), key=lambda line: line.mean)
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


def _finishes(who: Contestant, own: list[Finish]) -> Finishes:
    places, entrants = [one.place for one in own], fmean(one.entrants for one in own)
    mean, interval = fmean(places), clustered(enumerate(places)).mean.margin

    def along(place: float) -> float:
        return round(100 * min(1, max(0, (place - 1) / (entrants - 1))), 1)

    span = along(mean - (interval or 0)), along(mean + (interval or 0)), along(mean)
    dots = [(one, along(one.place)) for one in own[-MOST_DOTS:]]
    return Finishes(who, len(own), dots, mean, interval, span, sum(one.prize > 0 for one in own))
