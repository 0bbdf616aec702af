from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.query import whole_number
from broadcast.replay.taped import taped_hands, taped_replay
from broadcast.replay.views import deck_page
from engine.frames import Frame, frames
from engine.log.audience import Audience
from engine.tapes.search import hands_of
from house.floor.models import Room, escrow_of
from house.floor.record import FloorHand, Record


def room_page(request: HttpRequest, room_id: int) -> HttpResponse:
    """`entrant` in the query, counted from 1, keeps to one player's hands."""
    record = Record(get_object_or_404(Room, id=room_id))
    entrant = (whole_number(request, "entrant") or 0) - 1
    followed = record.sittings[entrant] if 0 <= entrant < len(record.sittings) else None
    numbers = list(range(1, record.room.hands + 1))
    if followed and record.tape:
        numbers = hands_of(record.tape, entrant)
    context = {
        "room": record.room,
        "escrow": escrow_of(room_id),
        "seed": record.seed,
        "sittings": sorted(record.sittings, key=lambda sitting: sitting.place or 0),
        "followed": followed,
        **taped_hands(request, numbers, record.hand),
    }
    return render(request, "broadcast/house/room.html", context)


def replay(request: HttpRequest, room_id: int, number: int) -> HttpResponse:
    record = _record(room_id, number)
    dealt = record.hand(number, chances=True)
    about = {
        "source": record.room,
        "number": number,
        "last": record.room.hands,
        "table": None if record.room.offer.one_table else dealt.table + 1,
        "has_seed": not dealt.opening.sealed,
    }
    return taped_replay(request, dealt, _frames, about)


def deck_check(request: HttpRequest, room_id: int, number: int) -> HttpResponse:
    record = _record(room_id, number)
    opening, events, _ = record.hand(number)
    if opening.sealed:
        raise Http404
    return deck_page(request, str(record.room), opening.structure, events)


def _record(room_id: int, number: int) -> Record:
    if not number:
        raise Http404
    return Record(get_object_or_404(Room, id=room_id, hands__gte=number))


def _frames(hand: FloorHand, audience: Audience) -> list[Frame]:
    return list(frames(enumerate([hand.opening, *hand.events], 1), audience, after=1))
