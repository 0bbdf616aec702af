from typing import Any

from django.dispatch import receiver

from house.challengers import entering
from league.celery import app
from league.games.show import swept


@app.task(name="house.grade_challenger")
def grade_challenger(challenger_id: int) -> None:
    entering.grade(challenger_id)


@receiver(swept)
def queue_waiting_challengers(**_: Any) -> None:
    if challenger_id := entering.waiting().values_list("id", flat=True).first():
        grade_challenger.apply_async((challenger_id,), expires=10)
