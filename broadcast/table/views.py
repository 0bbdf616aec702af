from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from broadcast.house.felt import felt
from league.games import show
from league.games.models import Hand

LATEST_HANDS = 6


def home(request: HttpRequest) -> HttpResponse:
    hands = Hand.objects.listed().select_related("game").order_by("-id")[:LATEST_HANDS]
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "broadcast/record/hand_rows.html", {"hands": hands})
    game = show.featured()
    return render(request, "broadcast/table/home.html", {"game": game, "hands": hands, "felt": felt(game)})
