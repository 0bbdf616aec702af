from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from broadcast.show import bill, orders
from broadcast.show.models import Channel, Show
from broadcast.station.models import Station
from broadcast.station.playout import Playout
from broadcast.station.schedule import Schedule
from tests.support.videos import make_video  # noqa: F401


class Bench:
    """A station that is on, with a clock to set, and a control room that moves rows and runs no program."""

    def __init__(self):
        self.playout = Playout()
        self.set("2027-03-08 00:00")

    def set(self, in_chicago):
        self.now = datetime.fromisoformat(in_chicago).replace(tzinfo=ZoneInfo("America/Chicago")).astimezone(UTC)

    def restart(self):
        self.playout = Playout()

    def tick(self, at=None):
        if at:
            self.set(at)
        return self.playout.tick(self.schedule())

    def schedule(self):
        return Schedule(Station.get(), self.now)

    def report(self, **channel):
        Channel.objects.update(**channel)

    def roll(self):
        Show.objects.filter(is_open=True).update(state="on air", started_at=self.now)
        self.report(source="show", connected_at=Channel.get().connected_at or self.now)

    def end(self, trouble=""):
        orders.close(orders.current_show().id, trouble)
        self.report(source="slate")


@pytest.fixture
def bench(db, monkeypatch):
    bench = Bench()
    stopped = type("Stopped", (datetime,), {"now": staticmethod(lambda tz=None: bench.now)})
    monkeypatch.setattr(timezone, "datetime", stopped)
    monkeypatch.setattr(bill, "obstacle", lambda kind: "")
    Station.change(on_since=bench.now)
    Channel.objects.create(id=1, leased_until=bench.now + timedelta(days=400))
    return bench
