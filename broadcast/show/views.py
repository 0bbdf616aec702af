"""The night's pages. A show gets its own once it is over."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.query import paged
from broadcast.record.graph import graph
from broadcast.show.models import Show

HIGHLIGHTS = 5


def published() -> QuerySet[Show]:
    aired = Show.objects.filter(is_open=False).exclude(started_at=None)
    return aired.select_related("game", "tournament").defer("game__memory", "tournament__tape", "tournament__saved")


def nights(request: HttpRequest) -> HttpResponse:
    return render(
        request, "broadcast/show/nights.html", paged(request, "shows", published().prefetch_related("game__seats"))
    )


def night(request: HttpRequest, show_id: int) -> HttpResponse:
    show = get_object_or_404(published(), id=show_id)
    context: dict[str, object] = {"show": show}
    if show.game:
        hands = show.game.hands.aired()
        context["graph"] = graph(show.game)
        context["biggest"] = hands.order_by("-pot_bb")[:HIGHLIGHTS]
        context["costliest"] = hands.filter(worst_loss_bb__gt=0).order_by("-worst_loss_bb")[:HIGHLIGHTS]
    elif show.tournament:
        context["placed"] = show.tournament.contestants.exclude(place=None).defer("recipe").order_by("place")[:6]
    return render(request, "broadcast/show/night.html", context)
