from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.overlay.models import SCENES
from league.games.models import Game

PAGE = "broadcast/overlay/overlay.html"


def table_alone(request: HttpRequest, game_id: str | None = None) -> HttpResponse:
    """For a streamer's own layout: transparent, and on the table whatever the studio shows."""
    socket = f"table/{get_object_or_404(Game, id=game_id).id}/" if game_id else "table/"
    return render(request, PAGE, {"socket": socket, "alone": True})


def scene(request: HttpRequest, name: str | None = None) -> HttpResponse:
    if name and name not in SCENES:
        raise Http404
    return render(request, PAGE, {"socket": f"{name}/" if name else "", "backdrop": "clear" not in request.GET})
