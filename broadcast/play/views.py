import msgspec
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from broadcast.play import review
from broadcast.play.forms import TableForm, opponents
from broadcast.query import paged
from engine.errors import InputError
from league.accounts.views import signed_in
from league.api.guards import as_json
from league.games import table
from league.games.models import Seat
from league.minds.cast import cast
from league.rooms import chair, challenge, retries
from league.rooms.moves import Move

TABLES_LISTED = 12


class Click(msgspec.Struct):
    action: Move
    expected_version: int


def choose(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    form = TableForm(request.POST or None)
    if form.is_valid():
        try:
            game = challenge.sit_down(signed_in(request), form.cleaned_data["opponents"], form.cleaned_data["hands"])
            return redirect("seat", game.id)
        except InputError as error:
            form.add_error(None, str(error))
    pros, own = cast(), Seat.objects.filter(owner=request.user.pk or 0).select_related("game")
    context = {
        "form": form,
        "opponents": [(name, player, pros.get(name)) for name, player in opponents().items()],
        "picked": request.POST.getlist("opponents"),
        "seats": own.prefetch_related("game__seats").order_by("-game__opened_at")[:TABLES_LISTED],
    }
    return render(request, "broadcast/play/choose.html", context)


@login_required
def seat_page(request: HttpRequest, game_id: str) -> HttpResponse:
    seat = _own_seat(request, game_id)
    if seat.game.closed_at:
        return redirect("report", game_id)
    return render(request, "broadcast/play/seat.html", {"game": seat.game, "seat": seat})


@login_required
@require_POST
def act(request: HttpRequest, game_id: str) -> HttpResponse:
    """A second click needs no idempotency key: it names a version that has passed."""
    _own_seat(request, game_id)
    try:
        click = msgspec.json.decode(request.body, type=Click)
    except (ValueError, RecursionError):
        return as_json(400, '{"detail": "Give the amount in whole chips."}')
    owner_id = signed_in(request).pk
    return as_json(*retries.answer(200, lambda: chair.submit(game_id, owner_id, click.action, click.expected_version)))


@login_required
@require_POST
def leave(request: HttpRequest, game_id: str) -> HttpResponse:
    if _own_seat(request, game_id).game.is_room:
        raise Http404  # Only its host closes a Room.
    table.stop_game(game_id)
    return redirect("report", game_id)


@login_required
def report_page(request: HttpRequest, game_id: str) -> HttpResponse:
    seat = _own_seat(request, game_id)
    if not seat.game.closed_at:
        return redirect("seat", game_id)
    context = review.grades(seat)
    if not request.htmx:  # type: ignore[attr-defined]
        context |= paged(request, "hands", seat.game.hands.on_record().order_by("number"))
        context["hands"] = review.reviewed(seat, context["hands"])
    return render(request, "broadcast/play/report.html", context)


def _own_seat(request: HttpRequest, game_id: str) -> Seat:
    if seat := chair.seat_of(game_id, request.user.pk):
        return seat
    raise Http404
