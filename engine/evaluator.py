"""The strength of five to seven cards: a number that is higher for the better hand.

A strength is its category followed by five hexadecimal digits, the ranks that break ties. Cards have keys that add, so
a loop sums a board's keys once and adds two for each hand.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Ints, deferred, inlined, kernel

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
CATEGORIES = (
    *("high card", "pair", "two pair", "three of a kind", "straight"),
    *("flush", "full house", "four of a kind", "straight flush"),
)
CATEGORY_SHIFT = 20

# A key counts ranks in base five, deuce to eight in the low bits and nine to ace above them, then suits in hexadecimal.
LOW_RANKS, HIGH_SHIFT, SUIT_SHIFT = 7, 17, 32
KEYS = np.array(
    [
        (5**rank if rank < LOW_RANKS else 5 ** (rank - LOW_RANKS) << HIGH_SHIFT) + (1 << SUIT_SHIFT + 4 * suit)
        for rank in range(13)
        for suit in range(4)
    ]
)
BITS = np.array([1 << 16 * suit + rank for rank in range(13) for suit in range(4)])


@kernel
def straight_high(ranks: int) -> int:
    """The top rank of the best straight in a set of rank bits, or 0."""
    run = ranks << 1 | ranks >> 12  # The ace also plays low.
    run &= run >> 1 & run >> 2 & run >> 3 & run >> 4
    for low in range(9, -1, -1):
        if run >> low & 1:
            return low + 3
    return 0


@kernel
def _grade(category: int, first: int, firsts: int, rest: int, rests: int) -> int:
    """Spell a strength from the top `firsts` ranks of one set, then the top `rests` other ranks of another."""
    strength = category
    for place in range(5):
        rank = 0
        if place < firsts + rests:
            ranks = first if place < firsts else rest
            while ranks >> rank + 1:
                rank += 1
            first &= ~(1 << rank)
            rest &= ~(1 << rank)
        strength = strength << 4 | rank
    return strength


@kernel
def _unsuited(ones: int, twos: int, threes: int, fours: int) -> int:
    """The strength without a flush, from the ranks held at least once, twice, three and four times."""
    two_paired = twos & twos - 1
    if fours:
        return _grade(QUADS, fours, 1, ones, 1)
    if threes and two_paired:
        return _grade(FULL_HOUSE, threes, 1, twos, 1)
    high = straight_high(ones)
    if high:
        return _grade(STRAIGHT, 1 << high, 1, 0, 0)
    if threes:
        return _grade(TRIPS, threes, 1, ones, 2)
    if two_paired:
        return _grade(TWO_PAIR, twos, 2, ones, 1)
    return _grade(PAIR, twos, 1, ones, 3) if twos else _grade(HIGH_CARD, ones, 5, 0, 0)


@kernel
def _fill(lows: Ints, highs: Ints, unsuited: NDArray[np.int32], flushes: NDArray[np.int32]) -> None:
    index = 0
    for high in highs:
        for low in lows:
            if high[0] + low[0] > 7:
                break
            unsuited[index] = _unsuited(
                low[1] | high[1] << 7, low[2] | high[2] << 7, low[3] | high[3] << 7, low[4] | high[4] << 7
            )
            index += 1
    for ranks in range(len(flushes)):
        top = straight_high(ranks)
        flushes[ranks] = _grade(STRAIGHT_FLUSH, 1 << top, 1, 0, 0) if top else _grade(FLUSH, ranks, 5, 0, 0)


def _holdings(ranks: int) -> tuple[Ints, Ints]:
    """Each way to hold at most seven cards of these ranks, fewest cards first: its key, then its size and rank sets."""
    counts = np.indices((5,) * ranks, dtype=np.int8).reshape(ranks, -1)[::-1]
    sizes = counts.sum(axis=0)
    keys = np.flatnonzero(sizes <= 7)
    keys = keys[np.argsort(sizes[keys], kind="stable")]
    held = [(1 << np.arange(ranks)) @ (counts[:, keys] > times) for times in range(4)]
    return keys, np.column_stack([sizes[keys], *held])


def _tables() -> tuple[NDArray[np.int16], NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
    # The low holdings that fit beside a high one are a prefix of the list, so a row and a column index them densely.
    low_keys, lows = _holdings(LOW_RANKS)
    high_keys, highs = _holdings(13 - LOW_RANKS)
    widths = np.searchsorted(lows[:, 0], 7 - highs[:, 0], side="right")
    columns, rows = np.zeros(5**LOW_RANKS, np.int16), np.zeros(5 ** (13 - LOW_RANKS), np.int32)
    columns[low_keys] = np.arange(len(lows))
    rows[high_keys] = widths.cumsum() - widths
    unsuited, flushes = np.zeros(widths.sum(), np.int32), np.zeros(1 << 13, np.int32)
    _fill(lows, highs, unsuited, flushes)
    return columns, rows, unsuited, flushes


@deferred
def lookup() -> Callable[[int, int], int]:
    """The strength of the cards whose KEYS and BITS sum to these. Compiled code carries the tables within it."""
    columns, rows, unsuited, flushes = _tables()

    @inlined
    def look_up(key: int, bits: int) -> int:
        flush = (key >> SUIT_SHIFT) + 0x3333 & 0x8888  # Five of a suit carries into that digit's top bit.
        if flush:
            suit = (flush > 0x8) + (flush > 0x80) + (flush > 0x800)
            return int(flushes[bits >> 16 * suit & 0x1FFF])
        return int(unsuited[np.uint32(rows[key >> HIGH_SHIFT & 0x3FFF] + columns[key & 0x1FFFF])])

    return look_up


@inlined
def summed(cards: Ints) -> tuple[int, int]:
    key = bits = 0
    for index in range(len(cards)):
        card = np.uint8(cards[index])
        key += KEYS[card]
        bits += BITS[card]
    return key, bits


@inlined
def with_hole(key: int, bits: int, first: int, second: int) -> int:
    """The strength of two hole cards on a summed board."""
    return lookup(key + KEYS[first] + KEYS[second], bits + BITS[first] + BITS[second])


@inlined
def evaluate(cards: Ints) -> int:
    key, bits = summed(cards)
    return lookup(key, bits)


def strength(cards: Sequence[int]) -> int:
    return evaluate(np.array(cards, dtype=np.int64))


def category_of(cards: Sequence[int]) -> str:
    return CATEGORIES[strength(cards) >> CATEGORY_SHIFT]


RANK_WORDS = ["Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace"]


def describe(strength: int) -> str:
    """Name a hand as a dealer would."""
    first, second = strength >> 16 & 15, strength >> 12 & 15
    top, tops, seconds = RANK_WORDS[first], _plural(first), _plural(second)
    run = f"{RANK_WORDS[first - 4]} to {top}"
    return [
        f"high card {top}",
        f"a pair of {tops}",
        f"two pair, {tops} and {seconds}",
        f"three of a kind, {tops}",
        f"a straight, {run}",
        f"a flush, {top} high",
        f"a full house, {tops} full of {seconds}",
        f"four of a kind, {tops}",
        "a Royal Flush" if top == "Ace" else f"a straight flush, {run}",
    ][strength >> CATEGORY_SHIFT]


def _plural(rank: int) -> str:
    return "Sixes" if RANK_WORDS[rank] == "Six" else f"{RANK_WORDS[rank]}s"
