from typing import Any

from django.dispatch import receiver

from league.celery import app
from league.games.show import swept
from league.grading import jobs
from league.layers import nightly


@app.task(name="league.grade_backlog")
def grade_backlog(rooms_turn: bool = True) -> None:
    """One hand to a task, so that a worker can stop between them."""
    if jobs.is_idle() and jobs.grade_next(jobs.in_turn(rooms_turn)):
        grade_backlog.delay(not rooms_turn)


@app.task(name="league.judge_layers")
def judge_layers() -> None:
    if nightly.is_due():
        nightly.judge_layers()


@receiver(swept)
def queue_what_is_due(**_: Any) -> None:
    if jobs.is_idle():
        grade_backlog.apply_async(expires=10)
    if nightly.is_due():
        judge_layers.apply_async(expires=10)
