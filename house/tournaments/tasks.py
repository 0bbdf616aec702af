from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone

from house.tournaments import running
from house.tournaments.models import Table, Tournament
from league.celery import app
from league.games import log, show
from league.games.models import Game


@app.task(name="house.run_tournament")
def run_tournament(tournament_id: str) -> None:
    while running.step(tournament_id):
        pass


@receiver(log.changed)
def wake_the_director(before: Game, game: Game, **_: Any) -> None:
    """A table has finished its hand, so the round may be over. The sweeper would get there a second later."""
    if game.hosted and before.called and not game.called:
        run_tournament.apply_async((Table.objects.get(game=game).tournament_id,), expires=10)


@receiver(show.swept)
def queue_tournaments(**_: Any) -> None:
    now = timezone.now()
    due = Q(due_at__lte=now) | Q(rounds__ends_at__lte=now, rounds__number__gt=F("aired_rounds"))
    for tournament_id in set(Tournament.objects.filter(due, hosted=True, closed_at=None).values_list("id", flat=True)):
        run_tournament.apply_async((tournament_id,), expires=10)
