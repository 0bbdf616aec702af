"""Days, times and lengths, as people type them."""

import re
from datetime import time, timedelta
from functools import cache
from unicodedata import normalize
from zoneinfo import ZoneInfo, available_timezones

from engine.errors import InputError

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
GROUPS = {"daily": range(7), "everyday": range(7), "weekday": range(5), "weekend": range(5, 7)}
CLOCK = re.compile(r"([0-9]{1,2})(?:[:.h]([0-5][0-9])(?::00)?)? ?(?:([ap])\.? ?m\.?)?")
LENGTH = re.compile(
    r"(?:([0-9]{1,3}(?:[.,][0-9]{1,2})?) ?h(?:ou)?r?s?)?(?:,| and)? ?(?:([0-9]{1,4}) ?m(?:in(?:ute)?s?)?)?"
)
SHORTEST, LONGEST = timedelta(minutes=10), timedelta(hours=24)


def tidy(value: object) -> str:
    return " ".join(normalize("NFKC", str(value)).lower().split())


def days(value: object) -> list[int]:
    """From Monday, which is 0."""
    text = tidy(", ".join(map(str, value)) if isinstance(value, list) else value).replace("every day", "daily")
    found: list[int] = []
    for word in re.findall(r"[^ ,;/&.]+", re.sub(r" ?[-–—] ?| (?:to|through) ", "-", text).replace(" and ", " ")):
        first, dash, last = word.partition("-")
        if word.removesuffix("s") in GROUPS:
            found += GROUPS[word.removesuffix("s")]
        else:
            start, end = _day(first), _day(last if dash else first)
            found += [(start + step) % 7 for step in range((end - start) % 7 + 1)]
    if not found:
        raise InputError('it names no day. Write days like "Mon, Wed, Fri", "Mon-Fri" or "daily"')
    return sorted(set(found))


def _day(word: str) -> int:
    fits = [at for at, day in enumerate(DAYS) if day.lower().startswith(word.removesuffix("s") or "s")]
    if len(fits) != 1:
        raise InputError(f'{word!r} is not a day. Write days like "Mon, Wed, Fri", "Mon-Fri" or "daily"')
    return fits[0]


def clock(value: object) -> time:
    text = {"noon": "12 pm", "midnight": "12 am"}.get(tidy(value), tidy(value))
    if found := CLOCK.fullmatch(text):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + 12 * (half == "p"), minute)
        if not half and 1 <= hour <= 12 and (len(found[1]) == 1 or not found[2]):
            raise InputError(f'{text!r} could be morning or evening. Write "{text} AM", "{text} PM" or like "19:00"')
        if not half and hour < 24:
            return time(hour, minute)
    raise InputError(f'{str(value)!r} is not a time of day. Write it like "7 PM", "7:30 pm" or "19:00"')


def length(value: object) -> timedelta:
    found = LENGTH.fullmatch(re.sub(r"^([0-9]+)[:h]([0-5][0-9])(?::00)?$", r"\1h \2m", tidy(value)))
    if not found or not any(found.groups()):
        raise InputError(f'{str(value)!r} is not a length. Give its unit, like "3 hours", "90 min" or "1h 30m"')
    span = timedelta(minutes=round(60 * float((found[1] or "0").replace(",", ".")) + int(found[2] or 0)))
    if not SHORTEST <= span <= LONGEST:
        raise InputError(f"{str(value)!r} is not from 10 minutes to 24 hours")
    return span


def zone(value: object) -> ZoneInfo:
    if name := _zones().get(tidy(value).replace(" ", "_")):
        return ZoneInfo(name)
    raise InputError(f'{str(value)!r} is not a time zone. Name a place, like "America/Chicago" or "Europe/London"')


@cache
def _zones() -> dict[str, str]:
    """Not those like EST, which people use for a place and which never change their clocks."""
    return {name.lower(): name for name in available_timezones() if "/" in name or name == "UTC"}


def o_clock(at: time) -> str:
    return f"{at.hour % 12 or 12}{f':{at.minute:02}' if at.minute else ''} {'PM' if at.hour >= 12 else 'AM'}"
