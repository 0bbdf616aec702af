"""Hands that are kept on a tape, a floor room's or a tournament's: a page of them, and one's replay."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from broadcast.query import PAGE, whole_number
from engine.frames import Frame
from engine.log import events as ev
from engine.log.audience import SHOW, Audience, chair
from house.floor.record import FloorHand


class Line(NamedTuple):
    number: int
    table: int
    board: list[str]
    winners: str
    winning_hand: str | None
    pot: int
    pot_bb: float


def taped_hands(request: HttpRequest, numbers: list[int], deal: Callable[[int], FloorHand]) -> dict[str, Any]:
    """Only those on the page are dealt again."""
    page = Paginator(numbers, PAGE).get_page(whole_number(request, "page"))
    return {
        "hands": [_line(number, deal(number)) for number in page],
        "earlier_page": page.number - 1,
        "later_page": page.has_next() and page.number + 1,
    }


def taped_replay(
    request: HttpRequest, hand: FloorHand, seen_by: Callable[[FloorHand, Audience], list[Frame]], about: dict[str, Any]
) -> HttpResponse:
    """`seat` in the query, counted from 1, keeps to one chair's view."""
    seat, order = whole_number(request, "seat"), ev.each(hand.events, ev.HandOpened)[0].setup.order
    players = {at + 1: hand.opening.players[at] for at in sorted(order)}
    shown = seen_by(hand, chair(seat - 1) if seat and seat in players else SHOW)
    context = {"players": players, "seat": seat, "frames": msgspec.to_builtins(shown)}
    return render(request, "broadcast/replay/taped.html", about | context)


def _line(number: int, hand: FloorHand) -> Line:
    awards, stakes = ev.each(hand.events, ev.PotAwarded), ev.each(hand.events, ev.HandOpened)[0].setup.stakes
    board = [card for dealt in ev.each(hand.events, ev.BoardDealt) for card in dealt.cards]
    pot = sum(award.amount for award in awards)
    winners = ", ".join(hand.opening.players[award.seat].name for award in awards if award.pot == 0)
    return Line(number, hand.table + 1, board, winners, awards[0].hand, pot, pot / stakes.big_blind)
