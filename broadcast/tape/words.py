"""Numbers and cards as a caption writes them."""

from collections.abc import Iterable

from django.contrib.humanize.templatetags.humanize import ordinal

from engine.cards import COMBO_INDEX, HAND_OF_COMBO, HANDS, numbers
from engine.rules.structure import Stakes

SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}


def spelled(cards: Iterable[str]) -> str:
    return " ".join(card[0].replace("T", "10") + SUITS[card[1]] for card in cards)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def placed(place: int) -> str:
    return "".join(ordinal(place))  # A plain string, which one marked safe for a page is not.


def blinds(stakes: Stakes) -> str:
    return f"{stakes.small_blind:,} / {stakes.big_blind:,}"


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "0"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def starting_hand(cards: Iterable[str]) -> str:
    return HANDS[HAND_OF_COMBO[COMBO_INDEX[tuple(numbers(tuple(cards)))]]]
