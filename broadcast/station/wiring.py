"""The control room asks, and the station answers. A server with nowhere to stream to never asks."""

from typing import Any

from django.dispatch import receiver

from broadcast.show.signals import Standby, between_shows
from broadcast.station.models import Station


@receiver(between_shows)
def answer_the_control_room(**_: Any) -> Standby | None:
    station = Station.get()
    if not station.on:
        return None
    from broadcast.station.duty import duty  # Most processes never need it.

    return duty.standby(station)
