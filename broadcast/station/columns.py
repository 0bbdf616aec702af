"""Lay a week out as seven columns on one wall clock. The hours around shows are drawn taller than the rest."""

from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from broadcast.station import spelling, week
from broadcast.station.guide import Entry

BUSY_PX, QUIET_PX, AFTER_A_SHOW_H = 48, 22, 2
HEAD_PX, LINE_PX = 50, 16  # A cell's time and title, and each line of text below them.


class Cell(NamedTuple):
    """A listing's part of one day."""

    entry: Entry
    top: int
    height: int
    tense: str

    @property
    def lines(self) -> int:
        return max(0, (self.height - HEAD_PX) // LINE_PX)


class Columns:
    def __init__(self, entries: list[Entry], zone: ZoneInfo, now: datetime) -> None:
        self.entries, self.zone, self.now = entries, zone, now
        shows = [(one.start.astimezone(zone).hour, one.end - one.start) for one in entries if one.is_show]
        busy = {
            (first + step) % 24
            for first, length in shows
            for step in range(round(length.total_seconds() / 3600) + AFTER_A_SHOW_H)
        }
        self.heights = [BUSY_PX if hour in busy else QUIET_PX for hour in range(24)]

    def hours(self) -> list[tuple[str, int]]:
        return [(spelling.o_clock(time(hour)), height) for hour, height in enumerate(self.heights)]

    def depth(self, moment: datetime) -> int:
        local = moment.astimezone(self.zone)
        return sum(self.heights[: local.hour]) + self.heights[local.hour] * local.minute // 60

    def of(self, day: date) -> list[Cell]:
        opens, closes = week.midnight(day, self.zone), week.midnight(day + week.DAY, self.zone)
        cells, top = [], 0
        for entry in self.entries:
            if entry.end > opens and entry.start < closes:
                # The hour that comes twice has one row, so its second turn gets only what is left of that.
                bottom = max(top, self.depth(entry.end)) if entry.end < closes else sum(self.heights)
                tense = "past" if entry.end <= self.now else "now" if entry.start <= self.now else "future"
                cells.append(Cell(entry, top, bottom - top, tense))
                top = bottom
        return cells
