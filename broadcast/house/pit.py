from typing import NamedTuple

import msgspec
from django.db.models import F, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.query import paged
from house.models import PitRun
from house.pit.games import GAMES, TABLE_LIMIT, VERSION
from house.pit.report import Report
from house.pit.runs import SEED
from solver.intervals import Figure


class Bar(NamedTuple):
    """A figure, with its mean and interval as percentages of the chart's width."""

    figure: Figure
    at: float
    low: float
    high: float


def pit_report(request: HttpRequest) -> HttpResponse:
    """The latest finished run of each mind, among those on the same deals and the same wording."""
    alike = PitRun.objects.filter(report__isnull=False, version=VERSION, seed=SEED)
    runs = list(PitRun.objects.filter(id__in=alike.values("fingerprint").annotate(last=Max("id")).values("last")))
    reports = [msgspec.convert(run.report, Report) for run in runs]
    blackjack, wheel = (
        _bars([one.blackjack_loss_pct for one in reports]),
        _bars([one.wheel_growth_lost_pct for one in reports]),
    )
    rows = sorted(
        zip(runs, reports, blackjack, wheel, strict=True), key=lambda row: row[2].at if row[2].figure.sample else 101
    )
    return render(request, "broadcast/house/pit.html", {"rows": rows, "version": VERSION, "limit": TABLE_LIMIT})


def run_page(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(PitRun, id=run_id, report__isnull=False)
    game = request.GET["game"] if request.GET.get("game") in GAMES else next(iter(GAMES))
    answers = run.answers.filter(game=game).order_by(F("loss").desc(nulls_first=True), "number")
    context = {"run": run, "games": list(GAMES), "game": game, **paged(request, "answers", answers)}
    return render(request, "broadcast/house/pit_run.html", context)


def _bars(figures: list[Figure]) -> list[Bar]:
    ends = [(one.value or 0, one.low or 0, one.high or one.value or 0) for one in figures]
    width = max((high for _, _, high in ends), default=0) or 1
    return [Bar(one, *(round(100 * end / width, 1) for end in own)) for one, own in zip(figures, ends, strict=True)]
