"""What is on, as the guide and the booth put it."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from broadcast.station import spelling, week
from broadcast.station.models import Station


class Entry(NamedTuple):
    start: datetime
    end: datetime
    kind: str
    title: str
    when: str
    line: str


def now_and_next(now: datetime | None = None) -> tuple[Entry, Entry] | None:
    """None while the station is off, since then nothing follows."""
    station, now = Station.get(), now or timezone.now()
    if not station.on:
        return None
    zone = station.grid.zone
    found = week.listings(station.grid, now.astimezone(zone).date(), 3, lambda show: show.kind != "final")
    this, following = (
        Entry(*one, when := spelling.o_clock(one.start.astimezone(zone).time()), f"{one.title} is at {when}.")
        for one in [one for one in found if one.end > now][:2]
    )
    return this, following
