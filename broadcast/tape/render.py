"""From an edit list to a finished video, and the files that go with it."""

import os
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from django.contrib.staticfiles import finders

from broadcast.booth import voices
from broadcast.media.encoder import station_encoder
from broadcast.media.programs import ffmpeg, find
from broadcast.tape import captions, disk, segments, sound
from broadcast.tape.camera import Camera
from broadcast.tape.edit import EditList
from broadcast.tape.looks import QUALITIES, look_named
from broadcast.tape.segments import Stretch
from engine.errors import InputError

SUFFIXES = {"captions": ".vtt", "chapters": ".chapters.vtt", "thumbnail": ".jpg", "rerun": ".rerun.mp4"}
MOST_CAMERAS = 4  # Each is a Chromium, and with its encoder keeps two cores busy.
Progress = Callable[[int, int], object]


class Film:
    """An edit list in one look and at one quality."""

    def __init__(self, edit: EditList, look: str, quality: str) -> None:
        self.edit, self.look, self.quality, self.draft = edit, look_named(look), QUALITIES[quality], quality == "draft"
        if edit.shape not in self.look.shapes:
            raise InputError(f"The {look} look has no {edit.shape} shape.")
        self.stretches = segments.plan(edit, self.look, self.quality)

    def camera(self) -> Camera:
        return Camera(self.look, self.edit, self.quality.size(self.edit.shape), self.draft)

    def missing(self) -> list[Stretch]:
        return [stretch for stretch in self.stretches if not disk.is_cached(stretch.path)]

    def photograph(self, camera: Camera, stretch: Stretch) -> list[segments.Still]:
        return segments.photograph(camera, self.edit, stretch, self.quality)

    def finish(self, track: Path, files: dict[str, Path]) -> None:
        """Join the segments under the sound, and write each file that is asked for. They appear together."""
        with disk.workbench(files["video"].parent) as bench:
            video = bench / "video.mp4"
            join(self.stretches, track, video)
            (bench / "captions.vtt").write_text(captions.captions(self.edit), encoding="utf-8")
            (bench / "chapters.vtt").write_text(captions.chapter_track(self.edit), encoding="utf-8")
            as_jpeg = ["-frames:v", "1", "-vf", "scale=out_color_matrix=bt601", "-q:v", "2", "-update", "1"]
            ffmpeg("-xerror", "-ss", f"{self.edit.poster_ms}ms", "-i", video, *as_jpeg, bench / "thumbnail.jpg")
            if "rerun" in files:
                master_for_reruns(video, bench / "rerun.mp4")
            made = {path.stem: path for path in bench.iterdir()}
            for part in sorted(files, key="video".__eq__):  # The video goes last.
                made[part].replace(files[part])


def render(
    edit: EditList,
    look: str,
    out: Path,
    quality: str = "standard",
    beside: Collection[str] = ("captions", "chapters", "thumbnail"),
    progress: Progress = lambda done, total: None,
) -> dict[str, Path]:
    """On every core of this machine. Segments that an earlier try finished are not drawn again."""
    check_programs()
    if "rerun" in beside and edit.shape != "wide":
        raise InputError("The station is wide, so a vertical video has no rerun master.")
    film = Film(edit, look, quality)
    files = {"video": out} | {part: out.with_name(out.stem + SUFFIXES[part]) for part in beside}
    waiting = film.missing()
    turns = enumerate(waiting, 1 + len(film.stretches) - len(waiting))  # The cameras share it.
    cameras = min(MOST_CAMERAS, max(1, (os.cpu_count() or 1) // 2), len(waiting))
    with disk.workbench() as bench, _crew(1 + cameras) as (crew, called_off):

        def shoot() -> None:
            """One segment is encoded while the next is drawn."""
            with film.camera() as camera, ThreadPoolExecutor(1) as encoder:
                encoding: Future[None] = encoder.submit(lambda: None)
                for number, stretch in turns:
                    stills = film.photograph(camera, stretch)
                    encoding.result()
                    encoding = encoder.submit(segments.encode, stills, stretch)
                    progress(number, len(film.stretches))
                    if called_off.is_set():
                        break
                encoding.result()

        jobs = [crew.submit(sound.record, edit, bench / "sound.m4a"), *(crew.submit(shoot) for _ in range(cameras))]
        for job in as_completed(jobs):
            job.result()
        film.finish(bench / "sound.m4a", files)
    disk.prune_caches()
    return files


def check_programs() -> None:
    for program in ("ffmpeg", "chromium", *{voices.engine()} - {"piper"}):
        find(program)


def join(stretches: list[Stretch], track: Path, out: Path) -> None:
    """Nothing is encoded again. The sound is one piece, since AAC pads the end of each piece that it is given."""
    listing = ["ffconcat version 1.0"]
    for stretch in stretches:
        quoted = str(stretch.path).replace("'", r"'\''")
        listing += [f"file 'file:{quoted}'", f"duration {stretch.ms}ms"]
    ffmpeg(
        *("-xerror", "-f", "concat", "-safe", "0", "-protocol_whitelist", "file,pipe", "-i", "pipe:", "-i", track),
        *("-c", "copy", "-movflags", "+faststart", out),
        feed="\n".join(listing).encode(),
    )


def master_for_reruns(video: Path, out: Path) -> None:
    """A recording is never taken for live play, so the word is part of the picture."""
    encoder = station_encoder()
    size, margin = f"{encoder.width}:{encoder.height}", encoder.height // 36
    burn = f"[0]scale={size}[a];[1]scale=-2:{encoder.height // 18}[b];[a][b]overlay=W-w-{margin}:{margin}"
    badge = str(finders.find("broadcast/tape/replay.png"))
    ffmpeg("-xerror", "-i", video, "-i", badge, "-filter_complex", burn, *encoder.video(), "-c:a", "copy", out)


@contextmanager
def _crew(threads: int) -> Iterator[tuple[ThreadPoolExecutor, Event]]:
    """When one fails, or at Ctrl-C, the others stop after the segment in hand."""
    called_off = Event()
    with ThreadPoolExecutor(threads) as crew:
        try:
            yield crew, called_off
        finally:
            called_off.set()
