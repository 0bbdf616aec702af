"""The listings beside what has really happened. Nothing is stored for a listing: its shows are the record."""

from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Literal

from django.db.models import Q

from broadcast.show import orders
from broadcast.show.models import Show
from broadcast.station import spelling, week
from broadcast.station.models import Station
from broadcast.station.week import DAY, Listing

GRACE = timedelta(minutes=20)
Stage = Literal["planned", "due", "starting", "on", "ended", "not started", "dark"]


class Schedule:
    def __init__(self, station: Station, now: datetime, first: date | None = None, days: int = 2) -> None:
        self.station, self.grid, self.now = station, station.grid, now
        self.today = now.astimezone(self.grid.zone).date()
        first = first or self.today
        since, until = (week.midnight(day, self.grid.zone) for day in (first - 2 * DAY, first + (days + 2) * DAY))
        self.shows = list(Show.objects.filter(Q(is_open=True) | Q(ended_at__gt=since), asked_at__lt=until))
        self.listings = week.listings(self.grid, first, days, self._plays)

    @property
    def ahead(self) -> list[Listing]:
        """From the one that is on now."""
        return [listing for listing in self.listings if listing.end > self.now]

    @property
    def following(self) -> Listing | None:
        """The next, passing over any show that will not start."""
        return next((one for one in self.ahead[1:] if not one.is_show or self.stage(one) != "dark"), None)

    @cached_property
    def status(self) -> orders.Status:
        return orders.status()

    def when(self, listing: Listing) -> str:
        start = listing.start.astimezone(self.grid.zone)
        return f"{spelling.o_clock(start.time())} {start:%Z}"

    def shows_of(self, listing: Listing) -> list[Show]:
        """The station's own tries at it, and any show of its kind that staff had on in its time. The latest first."""
        return [
            show
            for show in self.shows
            if (
                show.once.startswith(listing.key)
                if show.once
                else show.kind == listing.kind
                and show.asked_at < listing.end
                and (show.ended_at or self.now) >= listing.start
            )
        ]

    def stage(self, listing: Listing) -> Stage:
        """Of a show's listing."""
        shows = self.shows_of(listing)
        if shows and shows[0].is_open:
            return "on" if shows[0].started_at else "starting"
        if any(show.started_at for show in shows):
            return "ended"
        if not self.station.on_since or listing.end <= self.station.on_since:
            return "planned"
        if self.now >= min(listing.start + GRACE, listing.end):
            return "not started"
        return "dark" if self.status.dark else "due" if self.now >= listing.start else "planned"

    def takes_reruns(self, listing: Listing) -> bool:
        """A show's time does too, once it is clear that the show has no use for it."""
        return not listing.is_show or (
            listing.start <= self.now and self.stage(listing) in ("ended", "not started", "dark")
        )

    def _plays(self, listing: Listing) -> bool:
        return listing.kind != "final" or bool(self.shows_of(listing)) or listing == self._coming_final

    @cached_property
    def _coming_final(self) -> Listing | None:
        """A season has one final, so it takes the first slot that is left."""
        if not orders.final_is_set():
            return None
        coming = week.shows(self.grid, [self.today + step * DAY for step in range(-1, 9)])
        return next((show for show in coming if show.kind == "final" and show.end > self.now), None)
