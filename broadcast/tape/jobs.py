"""Make the ordered videos a step at a time: cut one, draw a segment, or join them. Any worker may take any step."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from threading import Event, Thread

import msgspec
from django.db import connection, transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from broadcast.media.programs import MediaError
from broadcast.show.models import Show
from broadcast.tape import captions, disk, orders, pruning, segments, sound
from broadcast.tape.cuts import cut
from broadcast.tape.edit import read_edit
from broadcast.tape.models import Segment, Video
from broadcast.tape.render import Film
from engine.errors import InputError

logger = logging.getLogger(__name__)
LEASE, RETRY = timedelta(seconds=40), timedelta(minutes=2)
MOST_ATTEMPTS = 5  # Of one step, so that one which kills its worker does not hold up the rest for ever.
Step = Video | Segment


def due() -> QuerySet[Video]:
    """Those with a step that nobody holds, the most urgent first. The stage waits while a show is on."""
    free = Q(leased_until=None) | Q(leased_until__lte=timezone.now())
    left = Segment.objects.filter(video=OuterRef("id"))
    videos = Video.objects.unfinished().filter(free, ~Exists(left) | Exists(left.filter(free)))
    videos = videos.filter(Q(look="flat") | ~Exists(Show.objects.filter(is_open=True)))
    urgency = Case(When(kind="clip", then=0), When(kind="short", then=1), When(look="flat", then=2), default=3)
    return videos.order_by(urgency, "ordered_at")


def is_due() -> bool:
    return due().exists() or orders.is_due()


def work() -> int:
    """Until nothing is due. Returns how many videos this worker finished."""
    with Worker() as worker:
        while worker.take_step():
            pass
    return worker.finished


class Worker(ExitStack):
    """It keeps its camera from one of a video's segments to the next."""

    loaded, finished = "", 0

    def take_step(self) -> bool:
        orders.order_what_is_due()
        if not (video := due().first()):
            return False
        step: Step = video.segments.exclude(leased_until__gt=timezone.now()).first() or video
        this = type(step).objects.filter(pk=step.pk)
        if (step is video and video.segments.exists()) or not _claim(step):
            return True  # Another worker got there first.
        try:
            if step.attempts >= MOST_ATTEMPTS:
                raise InputError(video.error or "Its worker stopped at the same step each time.")
            with _renewing(step):
                self._do(video, step)
        except Exception as error:
            self._unload()
            if isinstance(error, InputError) and not isinstance(error, MediaError):
                _fail(video, str(error))
            else:
                logger.warning("%s will be tried again: %s", video, error, exc_info=not isinstance(error, MediaError))
                cause = str(error) if isinstance(error, MediaError) else "It met a fault. See the worker's log."
                later = timezone.now() + RETRY * 2**step.attempts
                Video.objects.filter(id=video.id).update(error=cause, leased_until=later)
                this.update(leased_until=later)
        return True

    def _do(self, video: Video, step: Step) -> None:
        if video.state == "queued":
            _cut(video)
            return
        if self.loaded != video.id:
            self._unload()
            self.film = _film(video)
            self.camera, self.loaded = self.enter_context(self.film.camera()), video.id
        if isinstance(step, Segment):
            if not disk.is_cached((stretch := self.film.stretches[step.number]).path):
                segments.encode(self.film.photograph(self.camera, stretch), stretch)
            step.delete()
        elif self.film.missing():  # The cache was cleared, or the look has changed.
            _share_out(video, self.film)
        else:
            self._unload()
            _finish(video, self.film)
            self.finished += 1

    def _unload(self) -> None:
        self.close()
        self.loaded = ""


def _claim(step: Step) -> bool:
    rows = Video.objects.filter(state=step.state) if isinstance(step, Video) else Segment.objects.all()
    unchanged = rows.filter(pk=step.pk, attempts=step.attempts, leased_until=step.leased_until)
    return bool(unchanged.update(leased_until=timezone.now() + LEASE, attempts=F("attempts") + 1))


@contextmanager
def _renewing(step: Step) -> Iterator[None]:
    """A lease that is lost costs only time, since two workers would write the same files."""
    done = Event()
    held = type(step).objects.filter(pk=step.pk, leased_until__isnull=False)

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 4):
            held.update(leased_until=timezone.now() + LEASE)
        connection.close()

    (renewer := Thread(target=renew, name="lease", daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


def _film(video: Video) -> Film:
    return Film(read_edit(video.file("edit").read_bytes()), video.look, video.quality)


def _cut(video: Video) -> None:
    edit = cut(video)
    video.folder.mkdir(parents=True, exist_ok=True)
    with disk.workbench() as bench:
        (bench / "edit.json").write_bytes(msgspec.json.encode(edit))
        (bench / "edit.json").replace(video.file("edit"))
    chapters = [(chapter.start_ms // 1000, chapter.title) for chapter in captions.chapters(edit)]
    told = {"title": edit.title, "description": captions.description(edit), "chapters": chapters}
    _share_out(video, Film(edit, video.look, video.quality), attempts=0, seconds=edit.ms / 1000, **told)


def _share_out(video: Video, film: Film, **fields: object) -> None:
    missing = set(film.missing())
    rows = [Segment(video=video, number=at) for at, stretch in enumerate(film.stretches) if stretch in missing]
    with transaction.atomic():
        Segment.objects.bulk_create(rows, 500, ignore_conflicts=True)
        Video.objects.filter(id=video.id).update(state="rendering", leased_until=None, **fields)


def _finish(video: Video, film: Film) -> None:
    rerun = video.kind == "episode" and video.shape == "wide"
    files = {part: video.file(part) for part in ("video", "captions", "chapters", "thumbnail", *["rerun"] * rerun)}
    for bench in video.folder.glob(".tape-*"):  # A killed worker's.
        shutil.rmtree(bench, ignore_errors=True)
    with disk.workbench() as bench:
        sound.record(film.edit, bench / "sound.m4a")
        film.finish(bench / "sound.m4a", files)
    size = sum(path.stat().st_size for path in video.folder.iterdir())
    _settle(video, "ready", error="", size=size, has_rerun=rerun, ready_at=timezone.now())
    for stretch in film.stretches:
        stretch.path.unlink(missing_ok=True)
    pruning.prune()


def _fail(video: Video, cause: str) -> None:
    logger.warning("%s cannot be made: %s", video, cause)
    _settle(video, "failed", error=cause)
    shutil.rmtree(video.folder, ignore_errors=True)


def _settle(video: Video, state: str, **fields: object) -> None:
    video.state = state
    with transaction.atomic():
        Video.objects.filter(id=video.id).update(state=state, leased_until=None, **fields)
        video.segments.all().delete()
        orders.settle_master(video)
