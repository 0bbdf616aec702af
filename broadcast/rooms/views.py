from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from broadcast.query import paged
from engine.errors import InputError
from league.accounts.views import signed_in
from league.rooms import lobby
from league.rooms.models import Room
from league.rooms.public import CHOSEN_SEED


def rooms(request: HttpRequest) -> HttpResponse:
    listed = Room.objects.filter(listed=True).select_related("game").defer("game__memory").prefetch_related("places")
    return render(request, "broadcast/rooms/rooms.html", paged(request, "rooms", listed))


def room_page(request: HttpRequest, room_id: str) -> HttpResponse:
    room = get_object_or_404(Room, id=room_id)
    places = list(room.places.all())
    own = next((place for place in places if place.owner_id and place.owner_id == request.user.pk), None)
    if request.htmx and room.status != "waiting":  # type: ignore[attr-defined]
        return HttpResponseClientRefresh()
    if room.game:
        return redirect("seat" if own and own.mind == "person" else "game", room.id)
    context = {
        "room": room,
        "places": places,
        "own": own,
        "free": room.config.max_seats - len(places),
        "warning": room.seed_chosen and CHOSEN_SEED,
    }
    return render(request, "broadcast/rooms/room.html", context)


@login_required
@require_POST
def take_seat(request: HttpRequest, room_id: str) -> HttpResponse:
    room = get_object_or_404(Room, id=room_id)
    try:
        lobby.join(room.id, signed_in(request).pk, request.POST.get("name", ""), mind="person")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(room)
