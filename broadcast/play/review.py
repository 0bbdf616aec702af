"""What a person is shown afterwards: where they gave up EV, and what the others were thinking."""

from typing import Any, NamedTuple

from engine.cards import CARDS
from engine.log import events as ev
from engine.rules.betting import STREETS
from league.games import log
from league.games.models import Hand, Seat
from league.grading.tally import COSTLIEST
from league.rooms import report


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


def grades(seat: Seat) -> dict[str, Any]:
    game, waiting = seat.game, report.ask_for_grades(seat)
    last = game.hands.on_record().order_by("number").last()
    streets = sorted(report.tallied(seat, by_street=True), key=lambda street: STREETS.index(street.player))
    return {
        "game": game,
        "played": last.number if last else 0,
        "net": last.standings[seat.number] if last else 0,
        "waiting": waiting,
        "overall": next(iter(report.tallied(seat)), None),
        "streets": streets,
        "worst_street_bb": max((street.loss_bb or 0 for street in streets), default=0),
        "leaks": _leaks(seat),
    }


def _leaks(seat: Seat) -> list[report.GradedDecision]:
    leaks = (
        one
        for one in report.graded(seat, report.costliest_hands(seat))
        if one.loss_bb and one.name != "best" and one.basis != "ranges assumed"
    )
    return sorted(leaks, key=lambda one: -(one.loss_bb or 0))[:COSTLIEST]


def reviewed(seat: Seat, hands: list[Hand]) -> list[Reviewed]:
    events = log.finished_hands(seat.game, hands)
    return [_reviewed(seat, hand, events[hand.number]) for hand in hands]


def _reviewed(seat: Seat, hand: Hand, events: list[ev.Event]) -> Reviewed:
    seen = log.audience(seat.game, own_seat=seat.number).filter(events)
    players = log.opening(seat.game_id).players
    holes = {one.seat: tuple(sorted(one.cards, key=CARDS.__getitem__)[::-1]) for one in ev.each(seen, ev.HoleCards)}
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
