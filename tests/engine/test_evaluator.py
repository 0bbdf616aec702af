import random

import numpy as np
import pytest
from numba import njit
from pokerkit import StandardHighHand

from engine.cards import names, parse_cards
from engine.errors import InputError
from engine.evaluator import BITS, CATEGORY_SHIFT, KEYS, describe, lookup, strength


@njit
def count_categories(counts, cards, start, key, bits):
    for card in range(start, 52):
        if cards == 1:
            counts[lookup(key + KEYS[card], bits + BITS[card]) >> CATEGORY_SHIFT] += 1
        else:
            count_categories(counts, cards - 1, card + 1, key + KEYS[card], bits + BITS[card])
    return 0


def test_every_seven_card_hand_falls_in_its_published_category():
    counts = np.zeros(9, dtype=np.int64)
    count_categories(counts, 7, 0, 0, 0)
    assert counts.tolist() == [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]


@pytest.mark.parametrize("size", [5, 6, 7])
def test_hands_sort_as_pokerkit_sorts_them(size):
    rng = random.Random(size)
    decks = [range(52), range(28, 52), [*range(0, 52, 4), *range(1, 52, 4)]]  # Short decks make the rare hands.
    hands = sorted((rng.sample(rng.choice(decks), size) for _ in range(400)), key=strength)
    theirs = [StandardHighHand.from_game("".join(names(hand))) for hand in hands]
    for at in range(1, len(hands)):
        assert theirs[at - 1] <= theirs[at]
        assert (theirs[at - 1] == theirs[at]) == (strength(hands[at - 1]) == strength(hands[at]))


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("Ah2c3d4s5h9c9d", "a straight, Ace to Five"),
        ("6h6c6d2s2h2cKd", "a full house, Sixes full of Deuces"),
        ("AsKsQsJsTs", "a Royal Flush"),
        ("9h9c4d4s2h2cKd", "two pair, Nines and Fours"),
    ],
)
def test_a_hand_is_named_as_a_dealer_would(cards, words):
    assert describe(strength(parse_cards(cards))) == words


def test_cards_are_read_as_people_type_them():
    assert names(parse_cards(" 10♥, as KD")) == ["Th", "As", "Kd"]
    with pytest.raises(InputError, match="Ah appears twice"):
        parse_cards("AhKdah")
