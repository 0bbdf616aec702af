"""Hand out the queue a step at a time: cut a video, draw a segment, or join them. Any worker may take any step."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from datetime import datetime, timedelta
from threading import Event, Thread

from django.db import InterfaceError, OperationalError, connection
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from broadcast.media.programs import MediaError
from broadcast.show.models import Show
from broadcast.tape import disk, segments, steps, unasked
from broadcast.tape.models import Segment, Video
from engine.errors import InputError

logger = logging.getLogger(__name__)
LEASE, RETRY = timedelta(seconds=40), timedelta(minutes=2)
MOST_ATTEMPTS = 5  # Of one step, so that one which kills its worker does not hold up the rest for ever.
OUTAGE = OperationalError, InterfaceError
OUTAGE_WAIT_S, MOST_OUTAGE_WAITS = 2, 60
Step = Video | Segment
_under_way: set[Step] = set()  # In this process.


def due() -> QuerySet[Video]:
    """Those with a step that nobody holds, the most urgent first. The stage waits while a show is on."""
    free = Q(leased_until=None) | Q(leased_until__lte=timezone.now())
    left = Segment.objects.filter(video=OuterRef("id"))
    videos = Video.objects.unfinished().filter(free, ~Exists(left) | Exists(left.filter(free)))
    videos = videos.filter(Q(look="flat") | ~Exists(Show.objects.filter(is_open=True)))
    urgency = Case(When(kind="clip", then=0), When(kind="short", then=1), When(look="flat", then=2), default=3)
    return videos.order_by(urgency, "ordered_at")


def is_due() -> bool:
    return due().exists() or unasked.is_due()


def work() -> int:
    """Until nothing is due. Returns how many videos this worker finished."""
    with Worker() as worker:
        while worker.take_step():
            pass
    return worker.finished


def down_tools() -> None:
    """The process is about to be stopped through no fault of its step's, which the next worker may take at once."""
    for step in _under_way.copy():
        _give_back(step)


class Worker(ExitStack):
    """It keeps its camera from one of a video's segments to the next."""

    loaded: tuple[str, datetime | None] | None = None  # A video, and which cut of it.
    in_hand: Step | None = None
    finished = 0

    def take_step(self) -> bool:
        """A database that is away for a while is waited for, and costs the step in hand no attempt."""
        for _ in range(MOST_OUTAGE_WAITS):
            try:
                return self._take_step()
            except OUTAGE as error:
                logger.warning("The render is waiting for the database: %s", error)
                connection.close()
                time.sleep(OUTAGE_WAIT_S)
        return self._take_step()

    def _take_step(self) -> bool:
        if self.in_hand:
            _give_back(self.in_hand)
            self.in_hand = None
        unasked.order_what_is_due()
        if not (video := due().first()):
            return False
        step: Step = video.segments.exclude(leased_until__gt=timezone.now()).first() or video
        this = type(step).objects.filter(pk=step.pk)
        if (step is video and video.segments.exists()) or not _claim(step):
            return True  # Another worker got there first.
        _under_way.add(held := copy(step))  # A step that is deleted loses its key.
        try:
            if step.attempts >= MOST_ATTEMPTS:
                raise InputError(video.error or "Its worker stopped at the same step each time.")
            with _renewing(step):
                self._do(video, step)
        except OUTAGE:
            self.in_hand = step
            raise
        except Exception as error:
            self._unload()
            if isinstance(error, InputError) and not isinstance(error, MediaError):
                steps.fail(video, str(error))
            else:
                logger.warning("%s will be tried again: %s", video, error, exc_info=not isinstance(error, MediaError))
                cause = str(error) if isinstance(error, MediaError) else "It met a fault. See the worker's log."
                later = timezone.now() + RETRY * 2**step.attempts
                Video.objects.unfinished().filter(id=video.id).update(error=cause, leased_until=later)
                this.update(leased_until=later)
        finally:
            _under_way.discard(held)
        return True

    def _do(self, video: Video, step: Step) -> None:
        if video.state == "queued":
            steps.begin(video)
            return
        if self.loaded != (video.id, video.cut_at):
            self._unload()
            self.film = steps.film_of(video)
            self.camera, self.loaded = self.enter_context(self.film.camera()), (video.id, video.cut_at)
        if isinstance(step, Segment):
            if not disk.is_cached((stretch := self.film.stretches[step.number]).path):
                segments.encode(self.film.photograph(self.camera, stretch), stretch)
            step.delete()
        elif self.film.missing():  # The cache was cleared, or the look has changed.
            steps.share_out(video, self.film)
        else:
            self._unload()
            steps.finish(video, self.film)
            self.finished += 1

    def _unload(self) -> None:
        self.close()
        self.loaded = None


def _claim(step: Step) -> bool:
    rows = Video.objects.filter(state=step.state) if isinstance(step, Video) else Segment.objects.all()
    unchanged = rows.filter(pk=step.pk, attempts=step.attempts, leased_until=step.leased_until)
    return bool(unchanged.update(leased_until=timezone.now() + LEASE, attempts=F("attempts") + 1))


def _give_back(step: Step) -> None:
    """Unless another worker has claimed it since."""
    type(step).objects.filter(pk=step.pk, attempts=step.attempts + 1).update(attempts=step.attempts, leased_until=None)


@contextmanager
def _renewing(step: Step) -> Iterator[None]:
    """A lease that is lost costs only time, since two workers would write the same files."""
    done = Event()
    held = type(step).objects.filter(pk=step.pk, leased_until__isnull=False)

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 4):
            try:
                held.update(leased_until=timezone.now() + LEASE)
            except OUTAGE:
                connection.close()
        connection.close()

    (renewer := Thread(target=renew, name="lease", daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        renewer.join()
