"""The grid laid over real dates. Instants are in UTC, since Python subtracts local times by the wall clock."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from broadcast.station.grid import Grid
from engine.errors import InputError

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
RERUN, YEARS = "rerun", range(2000, 2200)
DAYPARTS = {0: "Overnight", 4: "Early", 8: "Morning", 12: "Afternoon", 17: "Evening", 20: "Late"}


class Listing(NamedTuple):
    start: datetime
    end: datetime
    kind: str
    title: str

    @property
    def key(self) -> str:
        return f"{self.start:%Y%m%dT%H%MZ}"

    @property
    def is_show(self) -> bool:
        return self.kind != RERUN


def instant(day: date, at: time, zone: ZoneInfo) -> datetime:
    """Of a time that comes twice, the first. Of one that is skipped, the moment when the clocks jump."""
    wall = datetime.combine(day, at)
    while (moment := wall.replace(tzinfo=zone).astimezone(UTC)).astimezone(zone).replace(tzinfo=None) != wall:
        wall += MINUTE
    return moment


def midnight(day: date, zone: ZoneInfo) -> datetime:
    return instant(day, time(), zone)


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def read_date(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise InputError(f"{text!r} is not a date. Write it as year-month-day, like 2027-03-14.") from None
    if day.year not in YEARS:
        raise InputError(f"The guide covers the years {YEARS[0]} to {YEARS[-1]}.")
    return day


def listings(grid: Grid, first: date, days: int, plays: Callable[[Listing], bool] = lambda _: True) -> list[Listing]:
    """All that is on in those days, with no gap or overlap. A show that crosses either end is kept whole."""
    dates = [first + step * DAY for step in range(days)]
    start, end = midnight(first, grid.zone), midnight(dates[-1] + DAY, grid.zone)
    around = [first - 2 * DAY, first - DAY, *dates, dates[-1] + DAY, dates[-1] + 2 * DAY]
    found = [show for show in shows(grid, around) if show.end > start and show.start < end and plays(show)]
    block_minutes = range(0, 24 * 60, grid.rerun_block // MINUTE)
    cuts = {instant(day, time(*divmod(minute, 60)), grid.zone) for day in dates for minute in block_minutes}
    cuts |= {end, *(edge for show in found for edge in (show.start, show.end))}
    reruns = [
        Listing(since, until, RERUN, _daypart(since.astimezone(grid.zone).hour))
        for since, until in pairwise(sorted(cuts))
        if not any(show.start <= since < show.end for show in found)
    ]
    return sorted(found + reruns)


def shows(grid: Grid, dates: list[date]) -> Iterator[Listing]:
    """Each keeps its length when the clocks change, unless that would run it into the next."""
    placed = [
        (instant(day, slot.at, grid.zone), slot) for day in dates for slot in grid.slots if slot.day == day.weekday()
    ]
    for at, (start, slot) in enumerate(placed):
        end = min([start + slot.length, *(following for following, _ in placed[at + 1 : at + 2])])
        if end > start:
            yield Listing(start, end, slot.kind, slot.title)


def _daypart(hour: int) -> str:
    return f"{DAYPARTS[max(since for since in DAYPARTS if since <= hour)]} Replay"
