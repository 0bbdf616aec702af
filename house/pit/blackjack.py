"""The exact value of each blackjack action, in bets.

The dealer stands on soft 17 and peeks. Blackjack pays 3:2. Any two cards may double, after a split too. Pairs split to
four hands; aces split once and get one card each. There is no surrender.

Cards are 1 (an ace) to 10. Inside, a value counts only the deals in which the dealer has no blackjack, so that the hole
card can be treated as the last one dealt; `values` divides by the chance of those deals at the end.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Ints
from engine.errors import InputError

ACE, TEN, BUST = 1, 10, 22
MOST_DRAWS = 11  # For the dealer: five more aces on an ace, then a six, then five aces again.
CARDS = range(ACE, TEN + 1)
CARD_NAMES = {"A": ACE, **{str(card): card for card in CARDS[1:]}, **dict.fromkeys("TJQK", TEN)}
Hand = tuple[int, ...]


class Shoe(NamedTuple):
    counts: tuple[int, ...]  # Aces first.
    finite: bool

    def chance(self, card: int) -> float:
        return self.counts[card - 1] / sum(self.counts)

    def draws(self) -> Iterator[tuple[int, float]]:
        size = sum(self.counts)
        return ((card, count / size) for card, count in enumerate(self.counts, 1) if count)

    def without(self, *cards: int) -> "Shoe":
        if not self.finite:
            return self
        counts = list(self.counts)
        for card in cards:
            counts[card - 1] -= 1
        return Shoe(tuple(counts), self.finite)


def new_shoe(decks: int | None) -> Shoe:
    """None is an infinite shoe."""
    return Shoe(tuple((decks or 1) * (16 if card == TEN else 4) for card in CARDS), decks is not None)


def read_cards(text: str) -> Hand:
    """`8,8`, `a 7`, `10-6` or `T6`."""
    names = re.findall(r"10|[^\s,;+-]", text.upper())
    if not names or not set(names) <= set(CARD_NAMES):
        raise InputError(f"{text[:30]!r} is not blackjack cards. Write ranks without suits, like 8,8 or A,T.")
    return tuple(CARD_NAMES[name] for name in names)


def total(hand: Hand) -> int:
    return sum(hand) + 10 * is_soft(hand)


def is_soft(hand: Hand) -> bool:
    return ACE in hand and sum(hand) <= 11


@lru_cache(maxsize=4096)
def values(hand: Hand, up: int, shoe: Shoe) -> dict[str, float]:
    """Each legal action's value, given that the dealer has no blackjack. `shoe` is as it was before the deal."""
    if len(hand) < 2 or total(hand) > 21:
        raise InputError("A hand with a decision has two cards or more, and a total of 21 or less.")
    if min(shoe.without(up, *hand).counts) < 0:
        raise InputError("The shoe does not hold that many cards of one rank.")
    if len(hand) == 2 and total(hand) == 21:
        return {"stand": 1.5}
    play = _best_play(shoe.without(up), up)
    worth = {action: play.worth(tuple(sorted(hand)), action) for action in _actions(hand)}
    if len(hand) == 2 and hand[0] == hand[1]:
        worth["split"] = _split(hand[0], up, shoe.without(up, hand[0]))
    return {action: value / _no_blackjack(up, shoe.without(up, *hand)) for action, value in worth.items()}


def _actions(hand: Hand) -> tuple[str, ...]:
    return ("stand", "hit", "double") if len(hand) == 2 else ("stand", "hit")


class _Play:
    """Hands drawn from one shoe, played their best or else as they are best played from a `guide`."""

    def __init__(self, shoe: Shoe, up: int, guide: "_Play | None" = None) -> None:
        self.shoe, self.up, self.guide = shoe, up, guide
        self.known: dict[Hand, tuple[float, str]] = {}

    def best(self, hand: Hand) -> tuple[float, str]:
        if sum(hand) > 21:
            return self.worth(hand, "stand"), "stand"
        if hand not in self.known:
            actions = ["stand"] if total(hand) >= 21 else [self.guide.best(hand)[1]] if self.guide else _actions(hand)
            self.known[hand] = max((self.worth(hand, action), action) for action in actions)
        return self.known[hand]

    def worth(self, hand: Hand, action: str) -> float:
        left = self.shoe.without(*hand)
        if action == "stand":
            if total(hand) > 21:
                return -_no_blackjack(self.up, left)
            ends = _dealer_ends(self.up, left)
            return sum(ends[: total(hand)]) + ends[BUST] - sum(ends[total(hand) + 1 : BUST])
        drawn = [(chance, tuple(sorted((*hand, card)))) for card, chance in left.draws()]
        if action == "double":
            return 2 * sum(chance * self.worth(longer, "stand") for chance, longer in drawn)
        return sum(chance * self.best(longer)[0] for chance, longer in drawn)


@lru_cache(maxsize=64)
def _best_play(shoe: Shoe, up: int) -> _Play:
    return _Play(shoe, up)


def _split(pair: int, up: int, shoe: Shoe) -> float:
    """Split again whenever allowed, and play each hand by its own cards. `shoe` is missing one card of the pair.

    With the play fixed, the order of the draws does not matter, so all the second cards can be dealt first.
    """
    guide = _best_play(shoe, up)

    @cache
    def seconds(paired: int) -> dict[int, float]:
        """What each second card adds to a hand's value, in the deals where so many more of the pair went elsewhere."""
        chance, left = 1.0, shoe
        for _ in range(paired):
            chance, left = chance * max(0, left.without(pair).chance(pair)), left.without(pair)
        if not chance:
            return {}
        play = _Play(left, up, guide) if paired and shoe.finite else guide
        hands = {card: (chance * odds, tuple(sorted((pair, card)))) for card, odds in left.without(pair).draws()}
        return {
            card: odds * (play.worth(hand, "stand") if pair == ACE else play.best(hand)[0])
            for card, (odds, hand) in hands.items()
        }

    def given(paired: int, others: int, allowed: Callable[[int], bool]) -> float:
        if others:  # A card that is not of the pair is any card, less the deals in which it is of the pair.
            return given(paired, others - 1, allowed) - given(paired + 1, others - 1, allowed)
        return sum(value for card, value in seconds(paired).items() if allowed(card))

    def deal(waiting: int, paired: int, others: int) -> float:
        if waiting and 2 + paired < (2 if pair == ACE else 4):
            return deal(waiting + 1, paired + 1, others) + deal(waiting - 1, paired, others + 1)
        unpaired = others and others * given(paired, others - 1, pair.__ne__)
        return unpaired + (waiting and waiting * given(paired, others, bool))

    return deal(waiting=2, paired=0, others=0)


def _no_blackjack(up: int, shoe: Shoe) -> float:
    return 1 - shoe.chance(ACE + TEN - up) if up in (ACE, TEN) else 1


@lru_cache(maxsize=20_000)
def _dealer_ends(up: int, shoe: Shoe) -> list[float]:
    """The chance of each final total, by that total, with blackjack left out."""
    places, orderings, totals = _dealer_draws(up)
    counts = np.array([*shoe.counts, sum(shoe.counts)], dtype=np.float64)
    # ways[rank, k]: the ways to draw k cards of that rank in order. The last row is for any k cards.
    ways = np.ones((len(counts), MOST_DRAWS + 1))
    ways[:, 1:] = np.maximum(0, counts[:, None] - shoe.finite * np.arange(MOST_DRAWS)).cumprod(axis=1)
    picked = ways.take(places)
    chances = orderings * picked[:-1].prod(axis=0) / np.maximum(1, picked[-1])
    ends: list[float] = np.bincount(totals, chances, BUST + 1).tolist()
    return ends


@cache
def _dealer_draws(up: int) -> tuple[Ints, NDArray[np.float64], Ints]:
    """Each set of cards the dealer can end with: its places in `ways`, rank by rank; its orderings; its total."""
    drawing, ended = Counter[Hand]({(): 1}), Counter[Hand]()
    while drawing:
        last, drawing = drawing, Counter()
        for cards, orderings in last.items():
            for card in CARDS:
                longer = tuple(sorted((*cards, card)))
                if cards or total((up, card)) != 21:
                    (ended if total((up, *longer)) >= 17 else drawing)[longer] += orderings
    counts = np.array([[*map(cards.count, CARDS), len(cards)] for cards in ended])
    totals = np.array([min(BUST, total((up, *cards))) for cards in ended])
    places = np.ascontiguousarray((counts + (MOST_DRAWS + 1) * np.arange(len(CARDS) + 1)).T)
    return places, np.array(list(ended.values()), dtype=np.float64), totals
