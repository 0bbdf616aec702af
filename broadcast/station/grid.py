"""The weekly grid: the station's own, until the streamer saves one."""

import re
from collections.abc import Callable
from datetime import time, timedelta
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from broadcast.station import spelling
from engine.documents import read_toml
from engine.errors import InputError
from league.minds.mind import printable

T = TypeVar("T")
DEFAULT = Path(__file__).parent / "grid.toml"
VERSION, MOST_CHARACTERS, MOST_TITLE = 1, 50_000, 60
TITLES = {
    "sit-n-go": "The Sit-n-Go",
    "champions": "Tournament of Champions",
    "cash": "The Cash Game",
    "final": "The Final",
    "classroom": "The Classroom Hour",
}
ALSO_CALLED = {"sitandgo": "sit-n-go", "sng": "sit-n-go", "tournament": "champions"}


class Slot(NamedTuple):
    day: int
    at: time
    length: timedelta
    kind: str
    title: str

    @property
    def into_week(self) -> timedelta:
        return timedelta(days=self.day, hours=self.at.hour, minutes=self.at.minute)

    def __str__(self) -> str:
        return f"{self.title} on {spelling.DAYS[self.day]} at {spelling.o_clock(self.at)}"


class Grid(NamedTuple):
    zone: ZoneInfo
    rerun_block: timedelta
    slots: list[Slot]


@lru_cache(maxsize=4)
def parse(text: str) -> Grid:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The grid is longer than the limit of {MOST_CHARACTERS:,} characters.")
    top = _Table("The grid", read_toml(text, "a grid"), "version", "time_zone", "rerun_block", "show")
    top.read("version", _version)
    slots = [slot for number, show in enumerate(top.read("show", _shows, []), 1) for slot in _slots(number, show)]
    slots.sort()
    _refuse_overlaps(slots)
    zone = top.read("time_zone", spelling.zone, "America/Chicago")
    return Grid(zone, top.read("rerun_block", spelling.length, "4 hours"), slots)


class _Table:
    """Its errors name the table and the key."""

    def __init__(self, name: str, values: dict[str, Any], *keys: str) -> None:
        self.name, self.values = name, dict[str, Any]()
        known = {_letters(key): key for key in keys}
        for written, value in values.items():
            if not (key := known.get(_letters(written))):
                raise InputError(f"{name} has an unknown key, {written!r}. It takes {', '.join(keys)}.")
            if key in self.values:
                raise InputError(f"{name} has {key} twice.")
            self.values[key] = value

    def read(self, key: str, reader: Callable[[Any], T], default: object = None) -> T:
        if (value := self.values.get(key, default)) is None:
            raise InputError(f"{self.name} has no `{key}`.")
        try:
            return reader(value)
        except InputError as error:
            raise InputError(f"{self.name}, `{key}`: {error}.") from None


def _letters(value: object) -> str:
    return re.sub(r"^the |[\W_]", "", spelling.tidy(value))


def _version(value: object) -> None:
    if str(value).strip() not in (str(VERSION), f"{VERSION}.0"):
        raise InputError(f"this league reads version {VERSION}, not {value!r}")


def _shows(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(show, dict) for show in value):
        raise InputError("begin each show with [[show]], in double brackets")
    return value


def _slots(number: int, values: dict[str, Any]) -> list[Slot]:
    show = _Table(f"Show {number}", values, "kind", "days", "at", "length", "title")
    kind, at, length = show.read("kind", _kind), show.read("at", spelling.clock), show.read("length", spelling.length)
    title = show.read("title", _title, TITLES[kind])
    return [Slot(day, at, length, kind, title) for day in show.read("days", spelling.days)]


def _kind(value: object) -> str:
    names = {_letters(name): kind for kind, title in TITLES.items() for name in (kind, title)} | ALSO_CALLED
    if _letters(value) not in names:
        raise InputError(f"{str(value)!r} is not one of {', '.join(TITLES)}")
    return names[_letters(value)]


def _title(value: object) -> str:
    title = " ".join(printable(str(value)).split())
    if not 0 < len(title) <= MOST_TITLE:
        raise InputError(f"it takes 1 to {MOST_TITLE} characters")
    if re.search(r"\blive\b", title, re.IGNORECASE):
        raise InputError('leave out "live": the guide adds that while it is true')
    return title


def _refuse_overlaps(slots: list[Slot]) -> None:
    next_week = [slot._replace(day=slot.day + 7) for slot in slots[:1]]
    for first, second in pairwise(slots + next_week):
        if first.into_week + first.length > second.into_week:
            raise InputError(f"{first} runs into {second._replace(day=second.day % 7)}. Shorten or move one.")
