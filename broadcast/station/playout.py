"""Keep to the schedule. The control room calls this; all that a restart must not lose is in the database."""

import logging
from datetime import datetime, timedelta

from broadcast.show import orders
from broadcast.show.models import FAILED
from broadcast.show.signals import Clip
from broadcast.station import reruns
from broadcast.station.models import Rerun, Station
from broadcast.station.schedule import Schedule
from broadcast.station.week import Listing
from engine.errors import InputError

logger = logging.getLogger(__name__)
TRIES, BETWEEN_TRIES = 3, timedelta(minutes=4)
TIMED = ("cash", "classroom")  # The others run until somebody wins.
NO_TURN = "In its first twenty minutes the station was stopped, dark or carrying another show."
BOOK_EVERY = timedelta(seconds=20)
# Twitch ends a broadcast at 48 hours. These are ages of the connection.
RESTART_AT_A_BREAK, RESTART_ANYWAY, LONGEST = timedelta(hours=36), timedelta(hours=42), timedelta(hours=47)
OVERRUN, BEFORE_A_SHOW, END_CARD = timedelta(hours=6), timedelta(minutes=1), timedelta(seconds=4)


class Playout:
    def __init__(self) -> None:
        self.booked_at: datetime | None = None
        self.restarted: datetime | None = None  # The connection that it last asked to end.

    def tick(self, schedule: Schedule) -> Clip | None:
        """Do what is due, and return the rerun to play if no show is on."""
        now, listing = schedule.now, schedule.ahead[0]
        if not self.booked_at or abs(now - self.booked_at) >= BOOK_EVERY:
            self.booked_at = now
            reruns.book(schedule)
        rerun = reruns.playing(now) if schedule.takes_reruns(listing) else None
        connected_at = schedule.status.connected_at
        if connected_at and connected_at != self.restarted and _time_to_restart(schedule, connected_at, rerun):
            self.restarted = connected_at
            orders.restart_relay()
        if listing.is_show and schedule.stage(listing) == "due":
            _start(schedule, listing)
        else:
            _account_for_a_miss(schedule)
        if rerun is None:
            return None
        name = f"{rerun.video_id} {rerun.start.isoformat()}"
        return Clip(name, rerun.video.file("rerun"), (now - rerun.start).total_seconds())


def _start(schedule: Schedule, listing: Listing) -> None:
    """Each try has its own key, so whoever else makes the same try gets the same show.

    Only a start that failed before it went on air is tried again. One that staff stopped is not.
    """
    tries = [show for show in schedule.shows_of(listing) if show.once]
    if tries:
        _note(schedule.station, f"{_missed(schedule, listing)} {tries[0].trouble}")
        if tries[0].state != FAILED or len(tries) >= TRIES or schedule.now < tries[0].asked_at + BETWEEN_TRIES:
            return
    try:
        until = listing.end if listing.kind in TIMED else None
        orders.start_show(listing.kind, once=f"{listing.key}/{len(tries) + 1}", until=until)
    except InputError as error:
        _note(schedule.station, f"{_missed(schedule, listing)} {error}")
    else:
        _note(schedule.station, "")


def _account_for_a_miss(schedule: Schedule) -> None:
    """`_start` gives the cause of a try that fails in time, but it may never have had its turn."""
    begun = [one for one in schedule.listings if one.is_show and one.start <= schedule.now]
    if begun and schedule.stage(begun[-1]) == "not started":
        missed, shows = _missed(schedule, begun[-1]), schedule.shows_of(begun[-1])
        if shows or not schedule.station.trouble.startswith(missed):
            _note(schedule.station, f"{missed} {shows[0].trouble if shows else NO_TURN}")


def _missed(schedule: Schedule, listing: Listing) -> str:
    day = listing.start.astimezone(schedule.grid.zone)
    return f"{listing.title} did not start at {schedule.when(listing)} on {day.day} {day:%B}."


def _note(station: Station, trouble: str) -> None:
    if trouble != station.trouble:
        Station.change(trouble=trouble)
        if trouble:
            logger.warning("%s", trouble)


def _time_to_restart(schedule: Schedule, connected_at: datetime, rerun: Rerun | None) -> bool:
    """Never during a show: should one run on that long, the relay restarts itself at the last moment."""
    now, age = schedule.now, schedule.now - connected_at
    if schedule.status.show:
        return False
    about_to_start = (
        listing
        for listing in schedule.ahead
        if listing.is_show and listing.start - BEFORE_A_SHOW <= now and schedule.stage(listing) in ("planned", "due")
    )
    if any(listing.end + OVERRUN > connected_at + LONGEST for listing in about_to_start):
        return True
    return age >= (RESTART_AT_A_BREAK if rerun is None or rerun.end - now <= END_CARD else RESTART_ANYWAY)
