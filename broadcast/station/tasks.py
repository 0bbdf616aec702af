from django.utils import timezone

from broadcast.station import copywriter, guide, reruns
from broadcast.station.models import Station
from broadcast.station.schedule import Schedule
from league.celery import app


@app.task(name="media.write_guide_line")
def write_guide_line() -> None:
    station, now = Station.get(), timezone.now()
    if station.on:
        schedule = Schedule(station, now)
        soon = [listing for listing in schedule.ahead if listing.start < now + reruns.HORIZON]
        copywriter.write_next(guide.briefs(schedule, soon), now)
