from threading import Lock
from typing import Any

from django.conf import settings
from django.dispatch import receiver
from django.utils import timezone

from engine.tapes.recorder import load_kernels
from house.floor import clock
from house.floor.models import Floor
from league.celery import app
from league.games import show

one_at_a_time = Lock()


@app.task(name="house.tick")
def tick() -> None:
    """One hour to a task, so that tables get their turn at the database while the floor catches up."""
    if not one_at_a_time.acquire(blocking=False):
        return
    try:
        load_kernels()
        clock.open_house()
        struck = clock.strike_if_due()
    finally:
        one_at_a_time.release()
    if struck:
        tick.apply_async(countdown=0.05, expires=10)


@receiver(show.swept)
def queue_the_hour(**_: Any) -> None:
    """The House opens with the first show, and keeps its own hours from then on."""
    if settings.LEAGUE_HOUSE:
        floor = Floor.objects.first()
        if floor.due_at <= timezone.now() if floor else show.featured():
            tick.apply_async(expires=10)
