"""What a step does to a queued video, from its edit list to its finished files."""

import logging
import shutil

import msgspec
from django.db import transaction
from django.utils import timezone

from broadcast.tape import captions, disk, pruning, screening, sound, unasked
from broadcast.tape.cuts import cut
from broadcast.tape.edit import read_edit
from broadcast.tape.models import Segment, Video
from broadcast.tape.render import Film

logger = logging.getLogger(__name__)


def film_of(video: Video) -> Film:
    return Film(read_edit(video.file("edit").read_bytes()), video.look, video.quality)


def begin(video: Video) -> None:
    cut_at, edit = timezone.now(), cut(video)
    video.folder.mkdir(parents=True, exist_ok=True)
    with disk.workbench() as bench:
        (bench / "edit.json").write_bytes(msgspec.json.encode(edit))
        (bench / "edit.json").replace(video.file("edit"))
    chapters = [(chapter.start_ms // 1000, chapter.title) for chapter in captions.chapters(edit)]
    told = {"title": edit.title, "description": captions.description(edit), "chapters": chapters, "cut_at": cut_at}
    share_out(video, Film(edit, video.look, video.quality), attempts=0, seconds=edit.ms / 1000, **told)


def share_out(video: Video, film: Film, **fields: object) -> None:
    missing = set(film.missing())
    rows = [Segment(video=video, number=at) for at, stretch in enumerate(film.stretches) if stretch in missing]
    with transaction.atomic():
        Segment.objects.bulk_create(rows, 500, ignore_conflicts=True)
        Video.objects.filter(id=video.id).update(state="rendering", leased_until=None, **fields)


def finish(video: Video, film: Film) -> None:
    rerun = video.kind == "episode" and video.shape == "wide"
    files = {part: video.file(part) for part in ("video", "captions", "chapters", "thumbnail", *["rerun"] * rerun)}
    for bench in video.folder.glob(".tape-*"):  # A killed worker's.
        shutil.rmtree(bench, ignore_errors=True)
    with disk.workbench() as bench:
        sound.record(film.edit, bench / "sound.m4a")
        film.finish(bench / "sound.m4a", files)
    size = sum(path.stat().st_size for path in video.folder.iterdir())
    settle(video, "ready", error="", size=size, has_rerun=rerun, ready_at=timezone.now())
    screening.screen([video])  # The filter may have changed since it was cut.
    for stretch in film.stretches:
        stretch.path.unlink(missing_ok=True)
    pruning.prune()


def fail(video: Video, cause: str) -> None:
    logger.warning("%s cannot be made: %s", video, cause)
    settle(video, "failed", error=cause)
    shutil.rmtree(video.folder, ignore_errors=True)


def settle(video: Video, state: str, **fields: object) -> None:
    video.state = state
    with transaction.atomic():
        Video.objects.filter(id=video.id).update(state=state, leased_until=None, **fields)
        video.segments.all().delete()
        unasked.settle_master(video)
