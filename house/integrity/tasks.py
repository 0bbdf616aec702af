from typing import Any

from django.core.cache import cache
from django.dispatch import receiver
from django.utils import timezone

from house.integrity import evaluating, reviews
from house.integrity.models import Evaluation
from league.celery import app
from league.games.show import swept

LOOK_EVERY_S = 120


@app.task(name="house.evaluate")
def evaluate(evaluation_id: int) -> None:
    evaluating.evaluate(evaluation_id)


@app.task(name="house.take_look")
def take_look(owner_id: int) -> None:
    if owner_id in reviews.due():
        reviews.take_look(owner_id)


@receiver(swept)
def queue_the_desks_work(**_: Any) -> None:
    waiting = Evaluation.objects.filter(closed_at=None).exclude(leased_until__gt=timezone.now())
    for evaluation_id in waiting.values_list("id", flat=True):
        evaluate.apply_async((evaluation_id,), expires=10)
    if cache.add("house.looked", True, LOOK_EVERY_S):
        for owner_id in reviews.due()[:2]:  # A few at a time, so that looks never crowd out a table.
            take_look.apply_async((owner_id,), expires=LOOK_EVERY_S)
