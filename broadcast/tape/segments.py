"""The picture, in stretches of equal length. Each is cached under a hash of all that is drawn in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from itertools import pairwise, takewhile
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from django.conf import settings
from django.template.loader import render_to_string
from msgspec.structs import replace

from broadcast.media.encoder import KEYFRAME_S
from broadcast.media.programs import ffmpeg
from broadcast.tape import disk
from broadcast.tape.camera import Camera
from broadcast.tape.edit import Beat, EditList, Line, Shot
from broadcast.tape.looks import Look, Quality

FPS = 30
# Stills are converted once and then repeated. A fixed quantiser spares the look ahead, which a held picture wastes.
COLOUR = "scale=out_range=tv:out_color_matrix=bt709,format=yuv420p"
X264 = [
    *("-c:v", "libx264", "-preset", "superfast", "-qp", "22", "-bf", "0", "-threads", "1"),
    *("-x264-params", f"keyint={KEYFRAME_S * FPS}:scenecut=0:weightp=0:ipratio=1.6"),
    *("-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv"),
]
AS_A_STILL = f"option framerate {FPS}", "option pattern_type none"  # Or a % in the folder's name is a pattern.
START = attrgetter("start_ms")
Timed = TypeVar("Timed", Shot, Beat, Line)
Still = tuple[bytes, int]  # A JPEG, and for how many pictures it is held.


class Stretch(NamedTuple):
    start_ms: int
    ms: int
    path: Path


def plan(edit: EditList, look: Look, quality: Quality) -> list[Stretch]:
    header = replace(edit, description="", shots=[], beats=[], lines=[], stings=[], chapters=[], poster_ms=0)
    common, stretches = [fingerprint(look), quality, COLOUR, X264, header], []
    for start, end in pairwise([*range(0, edit.ms, 1000 * look.segment_s), edit.ms]):
        drawn = _around(edit.shots, start, end), _beats(edit, start, end), _around(edit.lines, start, end)
        name = sha256(msgspec.json.encode([common, start, end, drawn])).hexdigest()[:32]
        stretches.append(Stretch(start, end - start, Path(settings.LEAGUE_MEDIA, "segments", f"{name}.mp4")))
    return stretches


def photograph(camera: Camera, edit: EditList, stretch: Stretch, quality: Quality) -> list[Still]:
    """Only the pictures that differ from the one before."""
    first, end = stretch.start_ms * FPS // 1000, (stretch.start_ms + stretch.ms) * FPS // 1000
    cues = [one.start_ms for track in (edit.shots, edit.beats, edit.lines) for one in track]
    cues += [line.start_ms + line.ms for line in edit.lines]
    drawn = {first} | {ms * FPS // 1000 for ms in cues if 0 <= ms - stretch.start_ms < stretch.ms}
    ticks = range(first, end, FPS // quality.draws)
    moving = camera.moving([1000 * tick / FPS for tick in ticks])
    # The picture after a move is drawn too, since it is where things come to rest.
    drawn |= {tick for at, tick in enumerate(ticks) if any(moving[max(0, at - 1) : at + 1])}
    return [(camera.still(1000 * at / FPS), until - at) for at, until in pairwise([*sorted(drawn), end])]


def encode(stills: list[Still], stretch: Stretch) -> None:
    with disk.workbench() as bench:
        listing = ["ffconcat version 1.0"]
        for number, (jpeg, held) in enumerate([*stills, stills[-1]]):  # The last entry's length is not honoured.
            (bench / f"{number}.jpg").write_bytes(jpeg)
            listing += [f"file {number}.jpg", *AS_A_STILL, f"duration {held / FPS:.6f}"]
        (bench / "stills.txt").write_text("\n".join(listing))
        ffmpeg(
            *("-xerror", "-threads", "1", "-f", "concat", "-safe", "0", "-i", bench / "stills.txt"),
            *("-vf", f"{COLOUR},fps={FPS}", "-filter_threads", "1", "-frames:v", str(stretch.ms * FPS // 1000)),
            *X264,
            bench / "segment.mp4",
        )
        (bench / "segment.mp4").replace(disk.folder("segments") / stretch.path.name)


def _around(track: Sequence[Timed], start_ms: int, end_ms: int) -> Sequence[Timed]:
    """With the one before, which a look may be moving away from."""
    first = bisect_right(track, start_ms, key=START)
    return track[max(0, first - 2) : bisect_left(track, end_ms, key=START)]


def _beats(edit: EditList, start_ms: int, end_ms: int) -> Sequence[Beat]:
    """From the start of their hand, whose story a look may tell."""
    beats = _around(edit.beats, start_ms, end_ms)
    earlier = reversed(edit.beats[: bisect_left(edit.beats, beats[0].start_ms, key=START)]) if beats else []
    return [*takewhile(lambda beat: beat.frame.hand == beats[0].frame.hand, earlier), *beats]


@cache
def fingerprint(look: Look) -> str:
    digest = sha256(render_to_string(look.template).encode())
    for name in look.files:
        root = Path(settings.STATICFILES_DIRS[0], name)
        for path in filter(Path.is_file, [root, *sorted(root.rglob("*"))]):
            digest.update(path.read_bytes())
    return digest.hexdigest()
