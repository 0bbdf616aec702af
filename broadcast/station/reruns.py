"""Book masters into the time that no show takes: whole, end to end, and the longest unseen first."""

import hashlib
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from broadcast.media.encoder import stated_kbps
from broadcast.station.models import Rerun, Station
from broadcast.station.schedule import Schedule
from broadcast.tape.models import Video

HORIZON, KEPT_FOR = timedelta(hours=24), timedelta(weeks=8)
TRAIL = timedelta(seconds=30)  # The end of each listing is left for the booth to say what is next.
MOST_AHEAD = 24  # In one listing. Very short masters are booked a few at a time.


def masters() -> QuerySet[Video]:
    """Only of play that the audience has had to its end."""
    game_aired = Q(game=None) | Q(game__closed_at__isnull=False, game__aired_through__gte=F("game__seq"))
    event_aired = Q(tournament=None) | Q(tournament__closed_at__isnull=False)
    return Video.objects.released().filter(game_aired, event_aired, has_rerun=True, seconds__gte=1)


def obstacle(master: Video) -> str:
    """Why it cannot be sent. A stream copy keeps the bitrate that it was made with."""
    try:
        kbps = master.file("rerun").stat().st_size / 125 / master.seconds
    except OSError:
        return "the master is missing from LEAGUE_MEDIA"
    return "the master was made for a faster uplink than LEAGUE_UPLINK_MBPS" if 0 < stated_kbps() < kbps else ""


def booked(start: datetime, end: datetime) -> QuerySet[Rerun]:
    of_a_master = Exists(masters().filter(id=OuterRef("video")))
    return Rerun.objects.filter(of_a_master, end__gt=start, start__lt=end).select_related("video")


def playing(now: datetime) -> Rerun | None:
    return booked(now, now + timedelta(microseconds=1)).first()


def book(schedule: Schedule) -> None:
    now = schedule.now
    with transaction.atomic():
        station = Station.objects.select_for_update().get()
        ready = [video for video in masters().order_by("-ordered_at", "id") if not obstacle(video)]
        basis = hashlib.sha256(repr([station.text, [video.id for video in ready]]).encode()).hexdigest()
        if basis != station.booked_from:
            Rerun.objects.filter(Q(start__gt=now) | (Q(end__gt=now) & ~Q(video__in=ready))).delete()
            Station.change(booked_from=basis)
        Rerun.objects.filter(end__lt=now - KEPT_FOR).delete()
        seen = dict(Rerun.objects.order_by().values_list("video").annotate(Max("start")))
        never = [video for video in ready if video.id not in seen]
        queue = never + sorted((video for video in ready if video.id in seen), key=lambda video: seen[video.id])
        for listing in schedule.ahead:
            if listing.start < now + HORIZON and schedule.takes_reruns(listing):
                Rerun.objects.bulk_create(_fill(max(now, listing.start), listing.end - TRAIL, queue))


def _fill(start: datetime, end: datetime, queue: list[Video]) -> Iterator[Rerun]:
    """Each master that is taken goes to the back of the queue."""
    ends = list(Rerun.objects.filter(end__gt=start, start__lt=end).values_list("end", flat=True))
    start = max([start, *ends])
    for _ in range(MOST_AHEAD - len(ends)):
        video = next((video for video in queue if video.seconds <= (end - start).total_seconds()), None)
        if video is None:
            return
        queue.append(queue.pop(queue.index(video)))
        yield (rerun := Rerun(video=video, start=start, end=start + timedelta(seconds=video.seconds)))
        start = rerun.end
