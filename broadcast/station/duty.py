"""All that a station does twice a second, between shows."""

import time
from datetime import timedelta

from django.utils import timezone

from broadcast.show.signals import Clip, Standby
from broadcast.station import guide, slate
from broadcast.station.models import Station
from broadcast.station.playout import Playout
from broadcast.station.reruns import TRAIL
from broadcast.station.schedule import Schedule
from league.games.queue import send_task

LINES_EVERY_S, MAKE_AHEAD = 120, timedelta(minutes=5)


class Duty:
    def __init__(self) -> None:
        self.playout, self.signwriter, self.lines_due = Playout(), slate.Signwriter(), 0.0

    def standby(self, station: Station) -> Standby:
        schedule = Schedule(station, timezone.now())
        clip = self.playout.tick(schedule)
        trail = self._trail(schedule)
        cover = self.signwriter.slate(slate.card_for(schedule))
        if time.monotonic() >= self.lines_due:
            self.lines_due = time.monotonic() + LINES_EVERY_S
            send_task("media.write_guide_line", expires=LINES_EVERY_S)
        return Standby(cover, clip or trail)

    def _trail(self, schedule: Schedule) -> Clip | None:
        """As a block ends, the booth reads the next listing's line. Its clip is made a little ahead."""
        this, following = schedule.ahead[0], schedule.following
        left = this.end - schedule.now
        if following is None or left > MAKE_AHEAD or not schedule.takes_reruns(this):
            return None
        path = self.signwriter.ready(slate.trail_for(guide.entries(schedule, [following])[0]))
        if not path or left > TRAIL:
            return None
        return Clip(f"Up next at {this.end.isoformat()}", path, (TRAIL - left).total_seconds())


duty = Duty()
