"""Cards as integers (rank * 4 + suit), the 1,326 combos and the 169 starting hands."""

import re
from collections.abc import Iterable

import numpy as np

from engine.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "cdhs"
NAMES = [rank + suit for rank in RANKS for suit in SUITS]
CARDS = {name: card for card, name in enumerate(NAMES)}
SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, ", \t\N{VARIATION SELECTOR-16}")

COMBOS = np.array([(high, low) for high in range(52) for low in range(high)], dtype=np.int64)
COMBO_MASKS = (1 << COMBOS[:, 0]) | (1 << COMBOS[:, 1])
COMBO_INDEX = np.full((52, 52), -1, dtype=np.int64)
COMBO_INDEX[COMBOS[:, 0], COMBOS[:, 1]] = COMBO_INDEX[COMBOS[:, 1], COMBOS[:, 0]] = np.arange(len(COMBOS))

# The usual 13x13 grid, read row by row: pairs on the diagonal, suited hands above it, offsuit below.
HANDS = [
    a + b if row == column else a + b + "s" if row < column else b + a + "o"
    for row, a in enumerate(reversed(RANKS))
    for column, b in enumerate(reversed(RANKS))
]
_HIGH, _LOW = (12 - COMBOS // 4).T
HAND_OF_COMBO = np.where(COMBOS[:, 0] % 4 == COMBOS[:, 1] % 4, _HIGH * 13 + _LOW, _LOW * 13 + _HIGH)


def parse_cards(text: str) -> list[int]:
    """Read cards as people type them: `AhKs`, `ah ks`, `10♥, 9♥`."""
    cards: list[int] = []
    for name in re.findall("..?", text.strip().translate(SUIT_SIGNS).replace("10", "T")):
        card = CARDS.get(name.capitalize())
        if card is None:
            raise InputError(f"{name!r} is not a card. Write a rank and a suit, like Ah or Td.")
        if card in cards:
            raise InputError(f"{NAMES[card]} appears twice.")
        cards.append(card)
    return cards


def names(cards: Iterable[int]) -> list[str]:
    return [NAMES[card] for card in cards]


def numbers(cards: Iterable[str]) -> list[int]:
    return [CARDS[name] for name in cards]


def mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)
