import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from broadcast.query import whole_number
from engine import deck
from engine.cards import names
from engine.dealer import CommittedHand
from engine.errors import InputError
from engine.frames import frames
from engine.ghost import ghost_line
from engine.log import events as ev
from engine.log.audience import SHOW, Audience, chair
from engine.rules.structure import Structure
from league.games import log
from league.games.models import Hand
from league.grading.models import GradeRequest
from league.rooms.chair import seat_of
from school.record import with_verdicts
from solver.equity import with_win_chances


def replay(request: HttpRequest, game_id: str, number: int, ghost: int | None = None) -> HttpResponse:
    """`ghost` and the `seat` in the query count seats from 1."""
    hand = _hand(game_id, number)
    game, own = hand.game, seat_of(game_id, request.user.pk)
    own_seat = own.number if own else None
    events = log.audience(game, own_seat=own_seat).filter(log.finished_hand(hand))
    opening, order = log.opening(game_id), ev.each(events, ev.HandOpened)[0].setup.order
    players = {seat + 1: opening.players[seat] for seat in sorted(order)}
    folded = [acted.seat + 1 for acted in ev.each(events, ev.Acted) if acted.verb == "fold"]
    final = {} if game.is_room else {row.number: row.verdict for row in hand.grades.all()}
    shown, swing = list(with_verdicts(events, final)), None
    if ghost is not None:
        if game.is_room:
            raise Http404
        try:
            shown = list(with_win_chances(ghost_line(events, ghost - 1)))
        except InputError:
            raise Http404 from None
        would, did = (ev.each(line, ev.HandClosed)[0].stacks[ghost - 1] for line in (shown, events))
        swing = would - did
    seat = whole_number(request, "seat")
    audience = log.audience(game, chair(seat - 1) if seat and seat in players else SHOW, own_seat)
    numbers = game.hands.on_record().order_by("number").values_list("number", flat=True)
    context = {
        "hand": hand,
        "players": players,
        "seat": seat,
        "ghosts": {folder: players[folder] for folder in folded if not game.sealed},
        "has_seed": bool(ev.each(events, ev.SeedRevealed)),
        "ghost": players.get(ghost or 0),
        "swing": swing,
        "frames": msgspec.to_builtins(list(frames(enumerate([opening, *shown], 1), audience, after=1))),
        "graded": len(final),
        "ungraded": len(ev.each(events, ev.Acted)) - len(final),
        "waiting": GradeRequest.objects.filter(hand=hand).first(),
        "backlog": GradeRequest.objects.count,
        "earlier": numbers.filter(number__lt=number).last(),
        "later": numbers.filter(number__gt=number).first(),
    }
    return render(request, "broadcast/replay/replay.html", context)


def deck_check(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    hand = _hand(game_id, number)
    audience = log.audience(hand.game)
    events = audience.filter(log.finished_hand(hand))
    if not ev.each(events, ev.SeedRevealed):
        raise Http404
    return deck_page(request, str(hand.game), log.opening(game_id).structure, events, audience)


def deck_page(
    request: HttpRequest, game: str, structure: Structure, events: list[ev.Event], audience: Audience = SHOW
) -> HttpResponse:
    """Deal the hand again from its revealed seed, and compare it with the record."""
    opened, seed = ev.each(events, ev.HandOpened)[0], ev.each(events, ev.SeedRevealed)[0].seed
    actions = [acted.action for acted in ev.each(events, ev.Acted)]
    try:
        again = CommittedHand(structure, opened.setup, seed, actions).events
    except InputError:
        again = []
    context = {
        "game": game,
        "number": opened.setup.number,
        "opened": opened,
        "seed": seed,
        "commitment_holds": deck.commitment(seed, opened.hand_id) == opened.commitment,
        "hand_follows": audience.filter(again) == ev.each(events, ev.Ruling),
        "deck": names(deck.shuffled(seed)),
        "hole_cards": 2 * len(opened.setup.order),
        "dealt": 2 * len(opened.setup.order) + sum(len(dealt.cards) for dealt in ev.each(events, ev.BoardDealt)),
    }
    return render(request, "broadcast/replay/deck.html", context)


def _hand(game_id: str, number: int) -> Hand:
    return get_object_or_404(Hand.objects.on_record().select_related("game"), game=game_id, number=number)
