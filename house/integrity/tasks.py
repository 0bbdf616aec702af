import random
import time
from typing import Any

from django.core.cache import cache
from django.dispatch import receiver
from django.utils import timezone

from house.integrity import evaluating, reviews
from house.integrity.models import Evaluation
from league.celery import app
from league.games.show import swept

LOOK_EVERY_S, LOOK_FOR_S = 120, 10


@app.task(name="house.evaluate")
def evaluate(evaluation_id: int) -> None:
    evaluating.evaluate(evaluation_id)


@app.task(name="house.take_looks")
def take_looks() -> None:
    """In any order, so that one record that cannot be read does not hold up the rest."""
    due, stop_at = reviews.due(), time.monotonic() + LOOK_FOR_S
    for owner_id in random.sample(due, len(due)):
        if time.monotonic() < stop_at:
            reviews.take_look(owner_id)


@receiver(swept)
def queue_the_desks_work(**_: Any) -> None:
    waiting = Evaluation.objects.filter(closed_at=None).exclude(leased_until__gt=timezone.now())
    for evaluation_id in waiting.values_list("id", flat=True):
        evaluate.apply_async((evaluation_id,), expires=10)
    if cache.add("house.looked", True, LOOK_EVERY_S):
        take_looks.apply_async(expires=LOOK_EVERY_S)
