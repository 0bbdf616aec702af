"""Work through the backlog a hand at a time, behind the live tables."""

from collections.abc import Iterable
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from engine.log import events as ev
from league.games import log
from league.games.models import Hand
from league.games.verdicts import Background
from league.grading.models import Grade, GradeRequest, Scorecard
from solver.book.grading import Graded, decisions, grade_hand

CHART_SAMPLE = 10  # Charts are graded in one hand of this many.
LEASE = timedelta(seconds=20)
MOST_ATTEMPTS = 5  # A hand that kills its worker must not hold up the rest for ever.


def file_for_grading(hand: Hand, events: list[ev.Ruling]) -> None:
    players, sampled = log.opening(hand.game_id).players, hand.number % CHART_SAMPLE == 0
    if sampled or any(players[acted.seat].mind != "chart" for acted in ev.each(events, ev.Acted)):
        GradeRequest.objects.create(hand=hand, game_id=hand.game_id, every_seat=sampled)


def request_grades(hands: QuerySet[Hand]) -> None:
    """Ask for every seat's grades in these hands, ahead of the backlog."""
    wanted = {"every_seat": True, "urgent": True, "attempts": 0}
    requests = [GradeRequest(hand_id=hand, game_id=game, **wanted) for hand, game in hands.values_list("id", "game")]
    GradeRequest.objects.bulk_create(
        requests, 500, update_conflicts=True, update_fields=list(wanted), unique_fields=["hand"]
    )


def due() -> QuerySet[GradeRequest]:
    ready = GradeRequest.objects.filter(Q(urgent=True) | Q(game__closed_at__isnull=False), attempts__lt=MOST_ATTEMPTS)
    return ready.exclude(leased_until__gt=timezone.now()).order_by("-urgent", "in_room", "hand")


def in_turn(rooms_turn: bool) -> QuerySet[GradeRequest]:
    """Rooms get every other turn. Else two fast agents, or one long match, would hold up the rest for hours."""
    theirs = due().filter(urgent=False, in_room=True)
    return theirs if rooms_turn and theirs.exists() and not due().filter(urgent=True).exists() else due()


def is_idle() -> bool:
    """There is a hand to grade, and nobody is grading."""
    return not GradeRequest.objects.filter(leased_until__gt=timezone.now()).exists() and due().exists()


def grade_next(among: QuerySet[GradeRequest]) -> bool:
    """Grade one hand. Returns whether there was one."""
    request = among.select_related("hand__game").first()
    if request is None:
        return False
    this = GradeRequest.objects.filter(pk=request.pk)
    if this.filter(attempts=request.attempts).update(leased_until=timezone.now() + LEASE, attempts=F("attempts") + 1):
        hand, players = request.hand, log.opening(request.hand.game_id).players
        seats = [seat for seat, player in enumerate(players) if request.every_seat or player.mind != "chart"]
        if hand.game.is_room:
            seats = list(hand.game.seats.exclude(owner=None).values_list("number", flat=True))
        pause = Background(lambda: this.update(leased_until=timezone.now() + LEASE))
        graded = list(grade_hand(log.opening(hand.game_id).structure.played_as, log.finished_hand(hand), seats, pause))
        with transaction.atomic():
            store(hand, graded)
            this.filter(every_seat=request.every_seat).delete()
            this.update(leased_until=None)  # Every seat was asked for meanwhile.
    return True


@transaction.atomic
def store(hand: Hand, graded: Iterable[Graded]) -> None:
    """Those that the hand does not have yet."""
    card, _ = Scorecard.objects.select_for_update().get_or_create(game_id=hand.game_id)
    had = {grade.number: grade for grade in hand.grades.all()}
    new = [
        Grade(
            hand=hand,
            number=one.decision.number,
            seat=one.decision.acted.seat,
            street=one.decision.acted.street,
            name=one.grade.name,
            basis=one.verdict.basis,
            loss_bb=one.grade.loss_bb,
            error_bb=one.grade.error_bb,
            verdict_json=msgspec.json.encode(one.verdict).decode(),
        )
        for one in graded
        if one.decision.number not in had
    ]
    card.add(Grade.objects.bulk_create(new))
    card.save()
    if not hand.game.is_room:  # Anyone can read this column.
        sealed = log.audience(hand.game).sealed  # An exact loss would say which cards a sealed chart held.
        shown = (one for one in (*had.values(), *new) if one.seat not in sealed and one.basis != "ranges assumed")
        Hand.objects.filter(id=hand.id).update(worst_loss_bb=max((one.loss_bb or 0 for one in shown), default=0))


def stored_grades(hand: Hand, events: list[ev.Event] | None = None) -> list[Graded]:
    made = decisions(log.opening(hand.game_id).structure.played_as, events or log.finished_hand(hand))
    return [Graded(made[row.number], row.verdict) for row in sorted(hand.grades.all(), key=lambda row: row.number)]
