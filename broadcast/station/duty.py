"""All that a station does twice a second, between shows."""

import time

from django.utils import timezone

from broadcast.show.signals import Standby
from broadcast.station import slate
from broadcast.station.models import Station
from broadcast.station.playout import Playout
from broadcast.station.schedule import Schedule
from league.celery import app

LINES_EVERY_S = 120


class Duty:
    def __init__(self) -> None:
        self.playout, self.signwriter, self.lines_due = Playout(), slate.Signwriter(), 0.0

    def standby(self, station: Station) -> Standby:
        schedule = Schedule(station, timezone.now())
        clip = self.playout.tick(schedule)
        if time.monotonic() >= self.lines_due:
            self.lines_due = time.monotonic() + LINES_EVERY_S
            app.send_task("media.write_guide_line", expires=LINES_EVERY_S)
        return Standby(self.signwriter.slate(slate.card_for(schedule)), clip)


duty = Duty()
