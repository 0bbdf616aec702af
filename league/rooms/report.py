"""An owner's own decisions, graded once their game has closed."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import msgspec
from django.db import transaction
from django.db.models import Prefetch, prefetch_related_objects
from msgspec import Struct

from engine.grades import Name
from engine.log import events as ev
from engine.observation import Observation
from engine.rules.betting import Action
from league.games import log
from league.games.models import Hand, Seat
from league.grading import jobs
from league.grading.models import OVERALL, Grade, GradeRequest, Scorecard
from league.grading.tally import Score, Tally, ranked
from league.rooms.models import Room
from league.rooms.moves import bet_or_raise
from league.rooms.refusals import RefusedError


class GradedDecision(Struct):
    """`loss_bb` is the EV given up, in big blinds, and `lines` what it was priced against. `reason` is your own."""

    hand: int
    street: str
    cards: str
    board: str
    played: str
    best: str
    name: Name
    loss_bb: float | None
    error_bb: float | None
    basis: ev.Basis
    notes: tuple[str, ...]
    lines: list[ev.Line]
    reason: str


def ask_for_grades(seat: Seat) -> int:
    """Returns how many hands are still to grade. A Room's are filed only now: most are never asked about."""
    game = seat.game
    if not game.closed_at:
        raise RefusedError(409, "not_closed", "Grades come once the table has closed.")
    if Room.objects.filter(game=game, graded=False).exists():
        with transaction.atomic():
            if Room.objects.filter(game=game, graded=False).update(graded=True):
                hands = game.hands.values_list("id", flat=True)
                requests = (GradeRequest(hand_id=hand, game=game, every_seat=False, in_room=True) for hand in hands)
                GradeRequest.objects.bulk_create(requests, 500)
    waiting = game.backlog.filter(attempts__lt=jobs.MOST_ATTEMPTS)
    if not game.is_room and waiting.filter(urgent=False).exists():
        waiting.update(urgent=True)  # A person is looking at the page.
    return waiting.count()


def costliest_hands(seat: Seat) -> list[Hand]:
    score = Scorecard.of(seat.game_id).scores.get(seat.number, {}).get(OVERALL, Score())
    return list(seat.game.hands.filter(number__in=[number for _, number in score.costliest]))


def tallied(seat: Seat, by_street: bool = False) -> list[Tally]:
    streets = Scorecard.of(seat.game_id).scores.get(seat.number, {})
    overall = {"you": streets.pop(OVERALL)} if streets else {}
    return ranked(streets if by_street else overall)


def graded(seat: Seat, hands: Iterable[Hand]) -> list[GradedDecision]:
    wanted = list(hands)
    prefetch_related_objects(wanted, Prefetch("grades", Grade.objects.filter(seat=seat.number)))
    events = log.finished_hands(seat.game, wanted)
    return [decision for hand in wanted for decision in _graded_in(hand, events[hand.number])]


def _graded_in(hand: Hand, events: list[ev.Event]) -> Iterator[GradedDecision]:
    own = jobs.stored_grades(hand, events)
    # An owner's reason is logged just before their action.
    before = [earlier for earlier, event in pairwise(events) if isinstance(event, ev.Acted)]
    for one in own:
        seen, best = one.decision.observation, max(one.verdict.lines, key=lambda line: line.ev)
        worded = {"played": _worded(one.decision.acted.action, seen), "best": _worded(best.action, seen)}
        reason = said.thought if isinstance(said := before[one.decision.number], ev.Decided) else ""
        told = one.told() | worded | {"hand": hand.number, "reason": reason}
        yield msgspec.convert(told, GradedDecision, strict=False)


def _worded(action: Action, seen: Observation) -> str:
    if not action.to:
        return action.verb
    return f"{'bet' if bet_or_raise(seen) == 'bet' else 'raise to'} {action.to:,}"
