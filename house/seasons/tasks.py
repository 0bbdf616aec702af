from typing import Any

from django.dispatch import receiver

from house.seasons import running
from league.celery import app
from league.games import show


@app.task(name="house.run_season")
def run_season(number: int) -> None:
    running.step(number)


@receiver(show.swept)
def queue_the_season(**_: Any) -> None:
    if (season := running.current()) and season.hosted and running.is_due(season):
        run_season.apply_async((season.number,), expires=10)
