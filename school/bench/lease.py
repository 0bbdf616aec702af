"""One sitter at a time. A killed sitter's lease runs out, and one that is renewed belongs to a sitter who is alive."""

import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Self

from django.utils import timezone

from engine.errors import InputError
from school.bench.models import Run

LEASE, RENEW_EVERY_S = timedelta(seconds=6), 1.5


class TakenError(InputError):
    def __init__(self, run: Run) -> None:
        super().__init__(f"{run} is being sat by another process.")


class Lease:
    """Its end time is also its token: a sitter that stalled past it finds another time there."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.first, self.runs = runs[0], Run.objects.filter(id__in=[run.id for run in runs])
        self.until = timezone.now() + LEASE

    def __enter__(self) -> Self:
        give_up_at = self.until + timedelta(seconds=1)
        while not self.runs.exclude(leased_until__gt=timezone.now()).update(leased_until=self.until):
            if timezone.now() > give_up_at:
                raise TakenError(self.first)
            time.sleep(0.2)
            self.until = timezone.now() + LEASE
        return self

    def __exit__(self, *_: object) -> None:
        self.runs.filter(leased_until=self.until).update(leased_until=None)

    def renew(self) -> None:
        if (until := timezone.now() + LEASE) - self.until > timedelta(seconds=RENEW_EVERY_S):
            if not self.runs.filter(leased_until=self.until).update(leased_until=until):
                raise TakenError(self.first)
            self.until = until
