"""Lay shots, frames and lines end to end. No cut comes before a shot's hold is up, or in the middle of a line."""

from collections.abc import Callable
from typing import Any

from broadcast.tape.edit import TICK_MS, Beat, Chapter, EditList, Kind, Line, Shot
from engine.frames import Frame

HOLD_MS: dict[Kind, int] = {
    "title": 3200,
    "set": 4000,
    "wide": 1200,
    "decision": 1800,
    "street": 1400,
    "all_in": 2200,
    "showdown": 2400,
    "result": 2800,
    "level_up": 2600,
    "bust": 3000,
    "standings": 5000,
    "locker": 5000,
    "champion": 6000,
    "outro": 4000,
}
BREATH_MS = 200
Timer = Callable[[Line], float]  # How many seconds a line takes.


def reading_time(line: Line) -> float:
    return 0.3 + len(line.spoken or line.text) / 16


def in_ticks(ms: float) -> int:
    return -int(-ms // TICK_MS) * TICK_MS


class Timeline:
    def __init__(self, edit: EditList, timer: Timer = reading_time) -> None:
        self.edit, self.timer, self.now = edit, timer, 0
        self.wall = ""

    @property
    def shot(self) -> Shot | None:
        return self.edit.shots[-1] if self.edit.shots else None

    def cut(self, kind: Kind, **about: Any) -> None:
        self.finish()
        self.edit.shots.append(Shot(kind=kind, start_ms=self.now, wall=self.wall, **about))

    def show(self, frame: Frame, ms: int = 0) -> None:
        if self.edit.beats and self.edit.beats[-1].start_ms == self.now:
            self.edit.beats.pop()
        self.edit.beats.append(Beat(self.now, frame))
        self.now += in_ticks(ms)

    def say(self, *lines: Line) -> None:
        for line in lines:
            line.start_ms, line.ms = self.now, in_ticks(1000 * self.timer(line) + BREATH_MS)
            self.edit.lines.append(line)
            self.now += line.ms

    def sting(self) -> None:
        self.edit.stings.append(self.now)

    def chapter(self, title: str) -> None:
        self.finish()
        self.edit.chapters.append(Chapter(self.now, title))

    def finish(self) -> EditList:
        """See the shot's hold out."""
        if shot := self.shot:
            self.now = max(self.now, shot.start_ms + HOLD_MS[shot.kind])
            shot.ms = self.now - shot.start_ms
        return self.edit
