"""How the league is doing, for the staff's status page and for Prometheus."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from celery.worker import state as worker
from django.conf import settings
from django.db.models import Q, Sum
from django.utils import timezone
from redis import Redis, RedisError

from league.celery import QUEUES
from league.games.models import Game, Seat
from league.grading.models import GradeRequest
from league.minds.model.tokens import TokenDay

RECENT = timedelta(days=1)
DAYS_SHOWN = 7


class Answers(NamedTuple):
    """How one mind has answered lately."""

    label: str
    decisions: int
    fallbacks: int

    @property
    def fallback_rate(self) -> float:
        return self.fallbacks / self.decisions


class Vitals(NamedTuple):
    waiting: dict[str, int] | None  # Tasks by queue, or nothing if the broker does not answer.
    games: Counter[str]  # Open ones, by status.
    troubled: list[Game]
    answers: list[Answers]
    ungraded: int
    spending: list[TokenDay]

    @property
    def tokens_today(self) -> int:
        return sum(day.tokens for day in self.spending if day.day == timezone.now().date())


def vitals() -> Vitals:
    games = list(Game.objects.open().filter(hosted=True))
    lately = Game.objects.filter(Q(closed_at=None) | Q(closed_at__gt=timezone.now() - RECENT)).order_by()
    seats = Seat.objects.filter(game__in=lately, game__seed_reveal="", decisions__gt=0)
    answers = seats.order_by("label").values_list("label").annotate(Sum("decisions"), Sum("fallbacks"))
    return Vitals(
        waiting=_waiting(),
        games=Counter(game.status for game in games),
        troubled=[game for game in games if game.status in ("stalled", "paused")],
        answers=sorted((Answers(*row) for row in answers), key=lambda mind: -mind.fallback_rate),
        ungraded=GradeRequest.objects.count(),
        spending=list(TokenDay.objects.all()[:DAYS_SHOWN]),
    )


def _waiting() -> dict[str, int] | None:
    if not settings.CLUSTER:  # The embedded worker takes every task at once, and keeps it until a thread is free.
        held = Counter(
            task.delivery_info["routing_key"] for task in set(worker.reserved_requests) - set(worker.active_requests)
        )
        return {queue: held[queue] for queue in QUEUES}
    try:
        with Redis.from_url(settings.CELERY_BROKER_URL, socket_timeout=2) as broker:
            return {queue: broker.llen(queue) for queue in QUEUES}
    except RedisError:
        return None
