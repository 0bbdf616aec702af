from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.house.felt import felt
from league.games import show
from league.games.models import Game, Hand

LATEST_HANDS = 6


def home(request: HttpRequest) -> HttpResponse:
    hands = Hand.objects.listed().select_related("game").order_by("-id")[:LATEST_HANDS]
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "broadcast/record/hand_rows.html", {"hands": hands})
    game = show.featured()
    return render(request, "broadcast/table/home.html", {"game": game, "hands": hands, "felt": felt(game)})


def overlay(request: HttpRequest, game_id: str | None = None) -> HttpResponse:
    game = get_object_or_404(Game, id=game_id) if game_id else None
    return render(request, "broadcast/table/overlay.html", {"game": game})
