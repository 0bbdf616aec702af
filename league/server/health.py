from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from league.games.models import Game


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        return JsonResponse({"ok": True, "playing": Game.objects.open().count()})
    except DatabaseError:
        return JsonResponse({"ok": False}, status=503)
