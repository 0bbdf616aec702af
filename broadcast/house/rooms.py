from typing import NamedTuple

import msgspec
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.query import PAGE, whole_number
from broadcast.replay.views import deck_page
from engine.frames import frames
from engine.log import events as ev
from engine.log.audience import SHOW, chair
from engine.tapes.search import hands_of
from house.floor.models import Room, escrow_of
from house.floor.record import FloorHand, Record


class Line(NamedTuple):
    number: int
    table: int
    board: list[str]
    winners: str
    winning_hand: str | None
    pot: int
    pot_bb: float


def room_page(request: HttpRequest, room_id: int) -> HttpResponse:
    """`entrant` in the query, counted from 1, keeps to one player's hands."""
    record = Record(get_object_or_404(Room, id=room_id))
    entrant = (whole_number(request, "entrant") or 0) - 1
    followed = record.sittings[entrant] if 0 <= entrant < len(record.sittings) else None
    numbers = list(range(1, record.room.hands + 1))
    if followed and record.tape:
        numbers = hands_of(record.tape, entrant)
    page = Paginator(numbers, PAGE).get_page(whole_number(request, "page"))
    context = {
        "room": record.room,
        "escrow": escrow_of(room_id),
        "seed": record.seed,
        "sittings": sorted(record.sittings, key=lambda sitting: sitting.place or 0),
        "followed": followed,
        "hands": [hand_line(number, record.hand(number)) for number in page],
        "earlier_page": page.number - 1,
        "later_page": page.has_next() and page.number + 1,
    }
    return render(request, "broadcast/house/room.html", context)


def replay(request: HttpRequest, room_id: int, number: int) -> HttpResponse:
    record, seat = _record(room_id, number), whole_number(request, "seat")
    opening, events, table = record.hand(number, chances=True)
    players = {seat + 1: opening.players[seat] for seat in sorted(ev.each(events, ev.HandOpened)[0].setup.order)}
    audience = chair(seat - 1) if seat and seat in players else SHOW
    context = {
        "source": record.room,
        "number": number,
        "last": record.room.hands,
        "table": None if record.room.offer.one_table else table + 1,
        "players": players,
        "seat": seat,
        "has_seed": not opening.sealed,
        "frames": msgspec.to_builtins(list(frames(enumerate([opening, *events], 1), audience, after=1))),
    }
    return render(request, "broadcast/replay/taped.html", context)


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


def hand_line(number: int, hand: FloorHand) -> Line:
    awards, stakes = ev.each(hand.events, ev.PotAwarded), ev.each(hand.events, ev.HandOpened)[0].setup.stakes
    board = [card for dealt in ev.each(hand.events, ev.BoardDealt) for card in dealt.cards]
    pot = sum(award.amount for award in awards)
    winners = ", ".join(hand.opening.players[award.seat].name for award in awards if award.pot == 0)
    return Line(number, hand.table + 1, board, winners, awards[0].hand, pot, pot / stakes.big_blind)
