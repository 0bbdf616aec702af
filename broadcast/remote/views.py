"""The remote. Whoever routes to it decides who may hold it: staff on the site, or a paired phone at the door."""

from hashlib import sha256
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from broadcast.overlay import studio
from broadcast.remote.buttons import in_play, press
from broadcast.remote.health import health_of
from broadcast.show import bill, orders, target
from broadcast.show.models import FAILED, KINDS, Show
from engine.errors import InputError
from league import environment as env
from league.games.models import Game


def remote(request: HttpRequest) -> HttpResponse:
    refusal, partly = "", "HX-Request" in request.headers
    if request.method == "POST":
        try:
            press(request.POST.get("button", ""))
        except InputError as error:
            refusal = str(error)
        if not (refusal or partly):
            return redirect("remote")
    panel = render_to_string("broadcast/remote/panel.html", _state())
    context = {"panel": panel, "digest": sha256(panel.encode()).hexdigest()[:16], "refusal": refusal}
    if partly and request.GET.get("seen") == context["digest"]:
        response = HttpResponse(status=204)  # A button that is swapped under a thumb would lose the press.
    else:
        response = render(request, f"broadcast/remote/{'update' if partly else 'remote'}.html", context)
    add_never_cache_headers(response)
    return response


def turned_away(request: HttpRequest, otherwise: HttpResponse) -> HttpResponse:
    """A page that is already open loads itself again, to be told why."""
    return HttpResponse(status=403, headers={"HX-Refresh": "true"}) if "HX-Request" in request.headers else otherwise


def _state() -> dict[str, Any]:
    status, playing, last, booth = orders.status(), in_play(), Show.objects.first(), studio.current()
    reported = status.show or (last if last and last.state == FAILED else None)
    return {
        "status": status,
        "show": status.show,
        "reported": reported,
        "unready": "" if status.staffed else orders.NO_CONTROL_ROOM if target.is_set() else target.UNSET,
        "kinds": [] if status.show else [(kind, title, bill.obstacle(kind)) for kind, title in KINDS.items()],
        "playing": playing,
        "one_table": isinstance(playing, Game),
        "clock": playing.clock if playing and playing.table_clock else None,
        "seats": health_of(playing) if playing else [],
        "studio": booth,
        "scenes": {scene: title for scene, title in studio.SCENES.items() if scene != "replay"},
        "has_chat": bool(env.text("TWITCH_CHANNEL")),
    }
