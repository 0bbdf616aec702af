from collections.abc import AsyncIterator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header

from broadcast.query import paged
from broadcast.record.graph import graph
from broadcast.record.hands import hand_list
from engine.log.audience import SHOW
from league.games import log
from league.games.exports import SUFFIXES, export
from league.games.models import Game, Seat
from league.grading.models import OVERALL, Scorecard
from league.grading.tally import Tally, ranked
from league.rooms.chair import seat_of

PIECES_AT_ONCE = 500
FORMAT_NAMES = {"jsonl": "JSONL log", "phh": "PHH", "pokerstars": "PokerStars", "ohh": "Open Hand History"}


def games(request: HttpRequest) -> HttpResponse:
    listed = (
        Game.objects.filter(listed=True)
        .defer("memory")
        .prefetch_related(Prefetch("seats", Seat.objects.defer("recipe")))
    )
    return render(request, "broadcast/record/games.html", paged(request, "games", listed))


def hands(request: HttpRequest) -> HttpResponse:
    return render(request, "broadcast/record/hands.html", hand_list(request))


def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, id=game_id)
    context = {
        "game": game,
        "opening": log.opening(game.id),
        "graph": graph(game),
        "last_event": log.aired(game).last(),
        "losses": _losses(game),
        "backlog": 0 if game.is_room else game.backlog.count(),
        "own_seat": seat_of(game.id, request.user.pk),
        "formats": FORMAT_NAMES,
        **hand_list(request, game),
    }
    return render(request, "broadcast/record/game.html", context)


def download(request: HttpRequest, game_id: str, format: str) -> StreamingHttpResponse:
    game = get_object_or_404(Game, id=game_id)
    if format not in SUFFIXES:
        raise Http404
    own = seat_of(game.id, request.user.pk)
    return attachment(export(game, format, SHOW, own.number if own else None), f"{game.id}.{SUFFIXES[format]}")


def attachment(pieces: Iterator[str], filename: str) -> StreamingHttpResponse:
    saved_as = content_disposition_header(as_attachment=True, filename=filename)
    return StreamingHttpResponse(
        _streamed(pieces), content_type="text/plain; charset=utf-8", headers={"Content-Disposition": saved_as}
    )


async def _streamed(pieces: Iterator[str]) -> AsyncIterator[str]:
    while text := await sync_to_async(lambda: "".join(islice(pieces, PIECES_AT_ONCE)))():
        yield text


def _losses(game: Game) -> list[Tally]:
    players, sealed = log.opening(game.id).players, log.audience(game).sealed
    scores = {} if game.is_room else Scorecard.of(game.id).scores
    return ranked({players[seat].name: own[OVERALL] for seat, own in scores.items() if seat not in sealed})
