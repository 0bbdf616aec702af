"""Numbers and cards as a caption writes them."""

from collections.abc import Iterable

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import get_text_list

from broadcast.templatetags import poker
from engine.rules.structure import Stakes


def spelled(cards: Iterable[str]) -> str:
    return poker.spelled(" ".join(cards))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def one_line(text: str) -> str:
    return " ".join(text.split())


def placed(place: int) -> str:
    return "".join(ordinal(place) or "")  # A plain string, which one marked safe for a page is not.


def blinds(stakes: Stakes) -> str:
    return f"{stakes.small_blind:,} / {stakes.big_blind:,}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: Iterable[str]) -> str:
    return str(get_text_list(list(names), "and"))


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
