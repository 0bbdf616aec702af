from statistics import fmean
from typing import NamedTuple

from django.db.models import CharField, Count, F, OuterRef, Q, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Cast, Coalesce, Concat
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.house.grids import button_opens
from broadcast.query import PAGE, paged
from broadcast.record.graph import HEIGHT, MOST_POINTS, WIDTH
from house.floor.models import read_terms
from house.models import Account, Deal, Floor, Resident, Sitting
from house.residents import management
from house.residents.models import ACCOUNT, folio_of
from league.minds.mind import printable

ORIGINS = {"": "Everyone", "pro": "Pros", "challenger": "Challengers"}
RECENT_CHOICES = 6


class Line(NamedTuple):
    points: str
    high: int
    since: int


class Grade(NamedTuple):
    letter: str
    choices: int


def roll(request: HttpRequest) -> HttpResponse:
    origin, name = request.GET.get("origin", ""), printable(request.GET.get("name", "")).strip()[:40]
    origin = origin if origin in ORIGINS else ""
    listed = _with_bankrolls().filter(origin__startswith=origin, name__icontains=name)
    listed = listed if name else listed.filter(departed=None)
    context = {"origins": ORIGINS, "origin": origin, "name": name}
    ranked = listed.defer("chart").order_by(F("bankroll").desc(), "id")
    return render(request, "broadcast/house/residents.html", context | paged(request, "residents", ranked))


def resident_page(request: HttpRequest, resident_id: int) -> HttpResponse:
    resident = get_object_or_404(_with_bankrolls(), id=resident_id)
    history = list(resident.sittings.order_by("id").values_list("room__opens", "bankroll", "room__terms"))
    offers = [(bankroll, read_terms(terms)) for _, bankroll, terms in history]
    points = [management.points(bankroll, offer.buy_in) for bankroll, offer in offers if offer.one_table]
    last = resident.departed or Floor.objects.get().hour, vars(resident)["bankroll"]
    sittings = resident.sittings.select_related("room").defer("room__tape").order_by("-id")
    context = {
        "resident": resident,
        "line": _line([*((hour, bankroll) for hour, bankroll, _ in history), last]) if history else None,
        "totals": resident.sittings.exclude(place=None).aggregate(rooms=Count("id"), net=Sum(F("won") - F("paid"))),
        "grade": Grade(management.letter(fmean(points)), len(points)) if points else None,
        "choices": resident.choices.order_by("-id")[:RECENT_CHOICES],
        "deals": Deal.objects.filter(Q(horse=resident) | Q(backer=resident)).select_related().order_by("-id")[:10],
        "finishes": resident.contests.exclude(place=None).select_related("tournament").order_by("-id")[:PAGE],
        "cells": None if resident.sealed else button_opens(folio_of(resident.chart, resident.style)),
        **paged(request, "sittings", sittings),
    }
    return render(request, "broadcast/house/resident.html", context)


def _with_bankrolls() -> QuerySet[Resident]:
    """A bankroll counts the buy-in of the room that its owner is in."""
    held = Account.objects.filter(name=Concat(Value(ACCOUNT), Cast(OuterRef("id"), CharField()))).values("balance")
    in_play = Sitting.objects.filter(resident=OuterRef("id"), place=None).values("paid")
    return Resident.objects.annotate(bankroll=Subquery(held) + Coalesce(Subquery(in_play), 0))


def _line(bankrolls: list[tuple[int, int]]) -> Line:
    shown = [*bankrolls[: -1 : len(bankrolls) // MOST_POINTS + 1], bankrolls[-1]]
    first, span, high = shown[0][0], max(1, shown[-1][0] - shown[0][0]), max(1, *(chips for _, chips in shown))
    points = (f"{WIDTH * (hour - first) / span:.1f},{HEIGHT * (1 - chips / high):.1f}" for hour, chips in shown)
    return Line(" ".join(points), high, first)
