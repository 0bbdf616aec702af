import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.stage.felt import felts
from broadcast.tape.episodes import hand_edit
from engine.errors import InputError
from house.models import Tournament
from league.games.models import Game, Hand


def game_hand(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = get_object_or_404(Hand.objects.aired().select_related("game"), game=game_id, number=number).game
    return _replay(request, game, number, game.hands.aired().latest("number").number)


def event_hand(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, id=tournament_id)
    return _replay(request, tournament, number, tournament.aired_hands)


def _replay(request: HttpRequest, source: Game | Tournament, number: int, hands: int) -> HttpResponse:
    try:
        edit = hand_edit(source, number)
    except InputError:
        raise Http404 from None
    edit.tournament = source.name if isinstance(source, Tournament) else source.occasion
    context = {
        "source": source,
        "number": number,
        "earlier": number - 1,
        "later": number + 1 if number < hands else None,
        "reel": msgspec.to_builtins({"edit": edit, "felts": felts(edit)}),
    }
    return render(request, "broadcast/stage/replay.html", context)


def live(request: HttpRequest, game_id: str | None = None) -> HttpResponse:
    socket = f"/ws/stage/{get_object_or_404(Game, id=game_id).id}/" if game_id else "/ws/stage/"
    return render(request, "broadcast/stage/live.html", {"socket": socket})
