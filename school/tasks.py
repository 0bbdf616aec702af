"""The school's work for the server. What is due is read from the database, so none of it is lost with a worker."""

from contextlib import suppress
from threading import Lock
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from engine.errors import InputError
from league.celery import app
from league.games.show import swept
from school.bench.models import Run
from school.bench.pack import open_pack
from school.bench.runs import missing_references
from school.bench.sitting import sit
from school.credentials import nightly
from school.matches import duplicate

SITTING_S = 60  # A run goes in stretches, so that a worker can stop between them.
settling = Lock()


def waiting_runs() -> QuerySet[Run]:
    return Run.objects.filter(hosted=True, finished_at=None, stopped="").exclude(leased_until__gt=timezone.now())


@app.task(name="school.sit_run")
def sit_run() -> None:
    with suppress(InputError):  # The run's own page says why it stopped.
        if run := waiting_runs().last():
            sit([run], seconds=SITTING_S)


@app.task(name="school.settle_match")
def settle_match() -> None:
    if settling.acquire(blocking=False):
        try:
            # In no fixed order, so that one which fails cannot hold up the rest.
            if match := duplicate.unsettled().filter(first__hosted=True).order_by("?").first():
                duplicate.settle(match)
        finally:
            settling.release()


@app.task(name="school.close_the_day")
def close_the_day() -> None:
    if nightly.is_due():
        nightly.tally_record()
        Run.objects.filter(id__in=[run.id for run in missing_references(open_pack())]).update(hosted=True)


@receiver(swept)
def queue_what_is_due(**_: Any) -> None:
    if waiting_runs().exists():
        sit_run.apply_async(expires=10)
    if duplicate.unsettled().filter(first__hosted=True).exists():
        settle_match.apply_async(expires=10)
    if nightly.is_due():
        close_the_day.apply_async(expires=10)
