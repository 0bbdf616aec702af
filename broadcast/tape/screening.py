"""Hold finished videos against the word filter as it is now, which may be stricter than when they were cut."""

from collections.abc import Iterable
from contextlib import suppress

from broadcast.booth.censor import Censor
from broadcast.overlay import studio
from broadcast.tape.edit import EditList, read_edit
from broadcast.tape.models import FILTERED, Video
from engine.errors import InputError
from league.minds.cast import cast


def screen(videos: Iterable[Video]) -> None:
    censor = Censor(studio.current().words, pros=cast().values())  # A mute needs no reading: see `silenced`.
    for video in videos:
        with suppress(OSError, InputError):  # With its files gone, it plays nowhere.
            error = "" if is_fit(read_edit(video.file("edit").read_bytes()), censor) else FILTERED
            Video.objects.filter(id=video.id, state="ready").update(error=error)


def is_fit(edit: EditList, censor: Censor) -> bool:
    """Whether cutting it again would leave every name and thought as it is."""
    frames = [beat.frame for beat in edit.beats]
    players = {seat.player for frame in frames for seat in frame.seats}
    players |= {row.player for shot in edit.shots for row in shot.rows if row.player}
    names_fit = all(censor.player(one, 0) == one for one in players)
    said = {text for frame in frames if frame.thought for text in (frame.thought.text, frame.thought.note)}
    return names_fit and all(censor.text(text) == text for text in said)
