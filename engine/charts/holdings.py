"""What two cards amount to on a board: the rows of a chart after the flop."""

from collections.abc import Sequence

import numpy as np

from engine import evaluator as hands
from engine.compiled import Ints, kernel
from engine.evaluator import BITS, CATEGORY_SHIFT

MADE = ("air", "high_card", "weak_pair", "middle_pair", "top_pair", "overpair", "strong", "monster")
AIR, HIGH_CARD, WEAK_PAIR, MIDDLE_PAIR, TOP_PAIR, OVERPAIR, STRONG, MONSTER = range(len(MADE))
MADE_WORDS = (
    "Nothing made",
    "High cards",
    "A weak pair",
    "A middling hand",
    "Top pair",
    "A big pair",
    "A strong hand",
    "A monster",
)
DRAWS = ("none", "weak", "strong")
NO_DRAW, WEAK_DRAW, STRONG_DRAW = range(len(DRAWS))
JACK, ACE = 9, 12


@kernel
def _count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@kernel
def _ranks(bits: int) -> int:
    return (bits | bits >> 16 | bits >> 32 | bits >> 48) & 0x1FFF


@kernel
def _longest_suit(bits: int) -> tuple[int, int]:
    """Where the longest suit's rank bits start, and its length."""
    shift = length = 0
    for start in range(0, 64, 16):
        if _count(bits >> start & 0x1FFF) > length:
            shift, length = start, _count(bits >> start & 0x1FFF)
    return shift, length


@kernel
def _straight_outs(ranks: int) -> int:
    """The ranks that would complete a straight."""
    outs, wrapped = 0, ranks << 1 | ranks >> ACE
    for low in range(10):
        missing = ~wrapped & 31 << low
        if missing & missing - 1 == 0:
            outs |= missing
    return outs >> 1 | (outs & 1) << ACE


@kernel
def _pair_class(high: int, low: int, board_ranks: int) -> int:
    if high != low and not board_ranks >> high & 1 and not board_ranks >> low & 1:
        return HIGH_CARD if high == ACE or not board_ranks >> low else AIR
    paired, kicker = (high, low) if high == low or board_ranks >> high & 1 else (low, high)
    above = _count(board_ranks >> paired + 1)
    if above == 0:
        return OVERPAIR if high == low or kicker >= JACK else TOP_PAIR
    return MIDDLE_PAIR if above == 1 else WEAK_PAIR


@kernel
def _cannot_be_beaten(board: int, suited: int) -> bool:
    """For a board that is itself a straight or better."""
    category, first, second = board >> CATEGORY_SHIFT, board >> 16 & 15, board >> 12 & 15
    if category == hands.QUADS:
        return second == ACE - (first == ACE)
    return first == ACE and (category == hands.STRAIGHT_FLUSH or (category == hands.STRAIGHT and suited < 3))


@kernel
def holding(first: int, second: int, board: Ints) -> tuple[int, int]:
    """The made-hand class and the draw class, marked down where the board makes better hands easy."""
    key, bits = hands.summed(board)
    strength, own = hands.with_hole(key, bits, first, second), BITS[first] | BITS[second]
    category, high, low = strength >> CATEGORY_SHIFT, max(first, second) // 4, min(first, second) // 4
    ranks = _ranks(bits)
    suit, suited = _longest_suit(bits)
    four_straight, paired = _straight_outs(ranks) != 0, _count(ranks) < len(board)
    hits = (ranks >> high & 1) + (ranks >> low & 1)

    if len(board) == 5 and category >= hands.STRAIGHT and strength == hands.lookup(key, bits):
        made = MONSTER if _cannot_be_beaten(strength, suited) else MIDDLE_PAIR
    elif category == hands.STRAIGHT_FLUSH:
        made = MONSTER
    elif category >= hands.FULL_HOUSE:
        made = MONSTER if hits else STRONG if category == hands.FULL_HOUSE else _pair_class(high, low, ranks)
    elif category == hands.FLUSH:
        held, better = own >> suit & 0x1FFF, 0
        for rank in range(13):
            better += 1 << rank > held and not bits >> suit + rank & 1
        made = MONSTER if suited == 3 or better == 0 else STRONG if better <= 2 else MIDDLE_PAIR
    else:
        if category == hands.STRAIGHT or (category == hands.TRIPS and hits):
            made = MONSTER if (category == hands.STRAIGHT or hits == 2) and suited < 3 and not four_straight else STRONG
        else:
            made = STRONG if hits == 2 and not paired else _pair_class(high, low, ranks)
        if suited >= 4 or (four_straight and category < hands.STRAIGHT):
            made = min(made, MIDDLE_PAIR)

    if len(board) == 5 or category >= hands.STRAIGHT:
        return made, NO_DRAW
    suit, suited = _longest_suit(bits | own)
    outs = _count(_straight_outs(_ranks(bits | own)) & ~_straight_outs(ranks))
    if (suited == 4 and own >> suit & 0x1FFF) or outs >= 2:
        return made, STRONG_DRAW
    return made, WEAK_DRAW if outs else NO_DRAW


def describe_holding(hole: Sequence[int], board: Sequence[int]) -> str:
    made, draw = holding(hole[0], hole[1], np.array(board, dtype=np.int64))
    return MADE_WORDS[made] + (f" with a {DRAWS[draw]} draw" if draw else "")
