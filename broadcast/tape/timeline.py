"""Lay shots, frames and lines end to end. No cut comes before a shot's hold is up, or in the middle of a line."""

import math
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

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
    return 0.3 + len(line.text) / 16


def in_ticks(ms: float) -> int:
    return -int(-ms // TICK_MS) * TICK_MS


class Timeline:
    def __init__(self, edit: EditList, timer: Timer = reading_time, most_ms: float = math.inf) -> None:
        self.edit, self.timer, self.most_ms, self.now = edit, timer, most_ms, 0
        self.wall = self.strand = ""

    @property
    def shot(self) -> Shot | None:
        return self.edit.shots[-1] if self.edit.shots else None

    @property
    def quiet_ms(self) -> int:
        return self.now - sum(line.start_ms + line.ms for line in self.edit.lines[-1:])

    def cut(self, kind: Kind, **about: Any) -> None:
        self.hold()
        self.edit.shots.append(Shot(kind=kind, start_ms=self.now, wall=self.wall, strand=self.strand, **about))

    def show(self, frame: Frame, ms: int = 0, *lines: Line) -> None:
        """For this long, or until these lines have been said over it."""
        if self.edit.beats and self.edit.beats[-1].start_ms == self.now:
            self.edit.beats.pop()
        self.edit.beats.append(Beat(self.now, frame))
        until = self.now + in_ticks(ms)
        self.say(*lines)
        self.now = max(self.now, until)

    def say(self, *lines: Line) -> None:
        for line in lines:
            timer = self.timer if self.now < self.most_ms else reading_time  # No voice is made for what will be cut.
            self.edit.lines.append(replace(line, start_ms=self.now, ms=in_ticks(1000 * timer(line) + BREATH_MS)))
            self.now += self.edit.lines[-1].ms

    def sting(self, wait_ms: int = 0) -> None:
        self.edit.stings.append(self.now)
        self.now += wait_ms

    def chapter(self, title: str) -> None:
        self.hold()
        self.edit.chapters.append(Chapter(self.now, title))

    def hold(self) -> None:
        """See the shot out."""
        if shot := self.shot:
            self.now = max(self.now, shot.start_ms + HOLD_MS[shot.kind])
            shot.ms = self.now - shot.start_ms

    def finish(self) -> EditList:
        self.hold()
        self.edit.stop_by(int(min(self.most_ms, self.now)))
        return self.edit
