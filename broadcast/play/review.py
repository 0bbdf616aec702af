"""What a person is shown afterwards: where they gave up EV, and what the others were thinking."""

from typing import Any, NamedTuple

from engine.log import events as ev
from engine.rules.betting import STREETS
from league.games import log
from league.games.models import Hand, Seat
from league.rooms import report

HANDS_A_PAGE, LEAKS_SHOWN = 25, 8


class Thought(NamedTuple):
    player: ev.Player
    cards: tuple[str, ...]
    acted: ev.Acted
    decided: ev.Decided


class Reviewed(NamedTuple):
    hand: Hand
    cards: tuple[str, ...]
    net: int
    thoughts: list[Thought]


def review(seat: Seat, page: int) -> dict[str, Any]:
    game, waiting = seat.game, report.ask_for_grades(seat)
    hands = game.hands.on_record().order_by("number")
    last, first = hands.last(), (page - 1) * HANDS_A_PAGE
    streets = sorted(report.tallied(seat, by_street=True), key=lambda street: STREETS.index(street.player))
    return {
        "game": game,
        "seat": seat,
        "played": last.number if last else 0,
        "net": last.standings[seat.number] if last else 0,
        "waiting": waiting,
        "overall": next(iter(report.tallied(seat)), None),
        "streets": streets,
        "worst_street_bb": max((street.loss_bb or 0 for street in streets), default=0),
        "leaks": _leaks(seat),
        "hands": [_reviewed(seat, hand) for hand in hands[first : first + HANDS_A_PAGE]],
        "earlier_page": page - 1,
        "later_page": page + 1 if last and last.number > first + HANDS_A_PAGE else 0,
    }


def _leaks(seat: Seat) -> list[report.GradedDecision]:
    priced = report.own_grades(seat).filter(loss_bb__gt=0).exclude(basis="ranges assumed").exclude(name="best")
    hands = {grade.hand for grade in priced.select_related("hand__game").order_by("-loss_bb")[:LEAKS_SHOWN]}
    leaks = (
        one
        for one in report.graded(seat, hands)
        if one.loss_bb and one.name != "best" and one.basis != "ranges assumed"
    )
    return sorted(leaks, key=lambda one: -(one.loss_bb or 0))[:LEAKS_SHOWN]


def _reviewed(seat: Seat, hand: Hand) -> Reviewed:
    seen = log.audience(seat.game, own_seat=seat.number).filter(log.finished_hand(hand))
    players, holes = (
        log.opening(seat.game_id).players,
        {dealt.seat: dealt.cards for dealt in ev.each(seen, ev.HoleCards)},
    )
    thoughts, decided = [], None
    for event in seen:
        if isinstance(event, ev.Decided):
            decided = event
        elif isinstance(event, ev.Acted):
            if decided and event.seat != seat.number:
                thoughts.append(Thought(players[event.seat], holes.get(event.seat, ()), event, decided))
            decided = None
    began, ended = ev.each(seen, ev.HandOpened)[0].setup.stacks, ev.each(seen, ev.HandClosed)[0].stacks
    return Reviewed(hand, holes.get(seat.number, ()), ended[seat.number] - began[seat.number], thoughts)
