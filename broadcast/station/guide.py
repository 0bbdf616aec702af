"""What is on, as the guide and the booth put it."""

from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from broadcast.station import lines, reruns, week
from broadcast.station.models import Rerun, Station
from broadcast.station.schedule import Schedule
from broadcast.station.week import Listing
from school.facts.script import Script

LIVE, NOT_STARTED, DARK = "live", "not started", "dark"
STATUSES = {"planned": "", "due": "starting soon", "starting": "starting soon", "ended": "aired"}


class Entry(NamedTuple):
    start: datetime
    end: datetime
    kind: str
    title: str
    key: str
    when: str  # In home time, like "7 PM CST".
    status: str
    line: str
    line_by: str  # The model that wrote it, or nothing for a template.

    @property
    def is_show(self) -> bool:
        return self.kind != week.RERUN

    @property
    def announcement(self) -> str:
        return f"Coming up at {self.when}, {self.title}. {self.line}"

    @property
    def credit(self) -> str:
        return Script(self.line, self.line_by).credit


def week_of(day: date, station: Station, weeks: int = 1) -> Schedule:
    return Schedule(station, timezone.now(), week.monday_of(day), 7 * weeks)


def entries(schedule: Schedule, listings: list[Listing]) -> list[Entry]:
    found = []
    for listing, script in zip(listings, lines.scripts(briefs(schedule, listings)), strict=True):
        when, status = schedule.when(listing), _status(schedule, listing)
        found.append(Entry(*listing, listing.key, when, status, script.text, script.model))
    return found


def briefs(schedule: Schedule, listings: list[Listing]) -> list[lines.Brief]:
    booked = list(reruns.booked(listings[0].start, listings[-1].end)) if listings else []
    titles = ([str(one.video) for one in booked if listing.start <= one.start < listing.end] for listing in listings)
    return [
        lines.brief(listing, list(dict.fromkeys(episodes)), schedule.now)
        for listing, episodes in zip(listings, titles, strict=True)
    ]


def now_and_next(now: datetime | None = None) -> tuple[Entry, Entry] | None:
    """None while the station is off, since then nothing follows."""
    station = Station.get()
    if not station.on:
        return None
    schedule = Schedule(station, now or timezone.now(), days=3)
    if schedule.following is None:
        return None
    on_now, up_next = entries(schedule, [schedule.ahead[0], schedule.following])
    return on_now, up_next


def on_air_as(schedule: Schedule) -> str:
    """What the show that is open may be called."""
    status = schedule.status
    if not status.on_air:
        return "off the air"
    return LIVE if status.live else "on now"


def rerun_on_air(schedule: Schedule) -> Rerun | None:
    return reruns.playing(schedule.now) if schedule.status.on_air and schedule.status.source == "clip" else None


def _status(schedule: Schedule, listing: Listing) -> str:
    if listing.is_show:
        stage = schedule.stage(listing)
        return on_air_as(schedule) if stage == "on" else STATUSES.get(stage, stage)
    is_now = listing.start <= schedule.now < listing.end
    return "replay" if is_now and rerun_on_air(schedule) else ""
