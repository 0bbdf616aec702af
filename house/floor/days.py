"""Play whole days at once, ahead of the wall clock."""

import time
from collections import Counter

from django.db.models import F
from msgspec import Struct

from house.floor.clock import DAY, strike
from house.floor.models import Floor, Room, read_terms
from house.floor.offers import STAKES
from house.ledger.models import Head


class Day(Struct):
    day: int
    rooms: int
    hands: int
    rooms_by_stake: dict[str, int]
    entries: int
    cpu_s: float


def play_day(seed: str | None = None, with_models: bool = True) -> Day:
    """Strike the next 24 hours. The figures are of the rooms that were settled in them."""
    started, first, entries = time.process_time(), Floor.objects.get().hour, Head.objects.get().seq
    hour = first
    try:
        while hour < first + 24:
            if not strike(hour, seed, with_models):
                time.sleep(0.05)  # A server is at the desk, or has struck this hour itself.
            hour = Floor.objects.get().hour
    finally:
        # Only ever by a whole day, so that the House's hours stay those of UTC. A server finishes a day cut short.
        Floor.objects.update(due_at=F("due_at") - DAY)
    settled = list(Room.objects.filter(ends__range=(first, first + 23)).values_list("terms", "hands"))
    stakes = Counter(read_terms(terms).stake for terms, _ in settled)
    return Day(
        day=(first + 12) // 24 + 1,
        rooms=len(settled),
        hands=sum(hands for _, hands in settled),
        rooms_by_stake={stake: stakes[stake] for stake in STAKES},
        entries=Head.objects.get().seq - entries,
        cpu_s=round(time.process_time() - started, 3),
    )
