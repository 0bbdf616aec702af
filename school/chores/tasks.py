from typing import Any

from django.dispatch import receiver

from league.celery import app
from league.games.show import swept
from school.chores import rota
from school.credentials import nightly


@app.task(name="school.do_chore")
def do_chore() -> None:
    rota.do_next()


@receiver(swept)
def queue_what_is_due(**_: Any) -> None:
    # A lesson tallies the record too, which would pass for the day's own close.
    if rota.due() and not nightly.is_due():
        do_chore.apply_async(expires=10)
