"""What the events that have aired add up to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F, QuerySet

from house.residents.models import Resident
from house.seasons.models import Season
from house.tournaments.models import Contestant


class Standing(NamedTuple):
    rank: int
    who: Resident
    points: float
    won: int
    places: dict[str, int]  # By tournament.


def results() -> QuerySet[Contestant]:
    """Every finish in a season's finished events, the oldest event first and then the best place."""
    found = Contestant.objects.filter(tournament__closed_at__isnull=False, tournament__called_off=False)
    found = found.exclude(tournament__season=None).select_related("resident").defer("recipe", "resident__chart")
    return found.order_by("tournament__opened_at", "place", "number")


def seats(season: Season) -> list[Contestant]:
    """Who each event sent to the final. A repeat winner's seat passes to the next finisher without one."""
    return seats_at([season])[season.number]


def seats_at(seasons: Sequence[Season]) -> dict[int, list[Contestant]]:
    by_event: dict[int | None, dict[str, Contestant]] = defaultdict(dict)
    # Five seats at most are taken, so one of any six finishers is free.
    finishers = results().filter(tournament__season__in=seasons, place__lte=6)
    for finisher in finishers.annotate(season=F("tournament__season")):
        taken = by_event[vars(finisher)["season"]]
        if all(seated.resident_id != finisher.resident_id for seated in taken.values()):
            taken.setdefault(finisher.tournament_id, finisher)
    return {season.number: list(by_event[season.number].values()) for season in seasons}


def finalists(season: Season) -> list[Resident]:
    return [seated.resident for seated in seats(season) if seated.resident]


def standings(season: Season) -> list[Standing]:
    """Everyone who has cashed or scored, by points and then by prizes."""
    finishes = defaultdict(list)
    for finisher in results().filter(tournament__season=season):
        if finisher.resident:
            finishes[finisher.resident].append(finisher)
    totals = {
        who: (round(sum(one.points for one in own), 2), sum(one.prize for one in own)) for who, own in finishes.items()
    }
    ranked = sorted((who for who in totals if any(totals[who])), key=totals.__getitem__, reverse=True)
    return [
        Standing(
            1 + sum(totals[other] > totals[who] for other in ranked),
            who,
            *totals[who],
            {one.tournament_id: one.place or 0 for one in finishes[who]},
        )
        for who in ranked
    ]
