"""What the streamer can change."""

from collections import Counter

from django.utils import timezone

from broadcast.show import orders, target
from broadcast.station import grid, reruns, slate
from broadcast.station.models import Rerun, Station
from broadcast.tape import words
from engine.errors import InputError


def turn_on() -> None:
    if not (target.is_set() or orders.status().staffed):
        raise InputError(target.UNSET)
    slate.make()  # So a missing program is found now, and not at the first hole.
    if not Station.get().on:
        Station.change(on_since=timezone.now(), trouble="")


def turn_off() -> None:
    """A show that is on plays to its end."""
    Station.change(on_since=None, trouble="")
    Rerun.objects.filter(start__gt=timezone.now()).delete()


def save_grid(text: str) -> None:
    grid.parse(text)
    Station.change(grid_text=text)


def reset_grid() -> None:
    Station.change(grid_text="")


def warnings(station: Station) -> list[str]:
    """What stands between a station that is on and the week that it lists."""
    if not station.on:
        return []
    status, obstacles = orders.status(), Counter(map(reruns.obstacle, reruns.masters()))
    found = [
        station.trouble,
        status.alarm,
        "" if status.staffed else orders.NO_CONTROL_ROOM,
        "The dark switch is on: reruns play, and no show starts." * status.dark,
        "" if obstacles else "No episode has a rerun master yet, so the slate fills the day.",
        *(f"The reruns leave out {words.count(many, 'episode')}: {why}." for why, many in obstacles.items() if why),
    ]
    return list(filter(None, found))
