"""The 169 starting hands against each other: how often they meet, and their exact all-in equity."""

from functools import cache
from itertools import chain, combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.cards import COMBO_MASKS, COMBOS, HAND_OF_COMBO, HANDS
from engine.compiled import Floats, Ints, kernel
from engine.evaluator import BITS, summed, with_hole

CLASSES = len(HANDS)
DATA = Path(__file__).parent / "data"
WINS_FILE = DATA / "wins.npz"
BOARDS_PER_MATCHUP = 1_712_304  # Five cards from the other 48.
SIZES = np.bincount(HAND_OF_COMBO)
_ROW, _COLUMN = np.divmod(np.arange(CLASSES), 13)
HIGH, LOW, SUITED = 12 - np.minimum(_ROW, _COLUMN), 12 - np.maximum(_ROW, _COLUMN), _ROW < _COLUMN
DEALT = (SIZES / len(COMBOS)).astype(np.float32)


@cache
def meetings() -> Ints:
    """[hand, rival]: the pairs of combos that share no card."""
    one_of_each = COMBO_MASKS[np.unique(HAND_OF_COMBO, return_index=True)[1]]
    free = [np.bincount(HAND_OF_COMBO[COMBO_MASKS & held == 0], minlength=CLASSES) for held in one_of_each]
    return np.array(free) * SIZES[:, None]


@cache
def facing() -> Floats:
    """[hand, rival]: the chance of the rival's hand, given one's own."""
    chances: Floats = (meetings() / meetings().sum(axis=1, keepdims=True)).astype(np.float32)
    return chances


@cache
def equity() -> Floats:
    """[hand, rival]: the share of the pot, all in."""
    with np.load(WINS_FILE) as stored:
        wins = stored["wins"].astype(np.int64)
    shares: Floats = (0.5 + (wins - wins.T) / (2 * BOARDS_PER_MATCHUP * meetings())).astype(np.float32)
    return shares


@cache
def standing() -> Floats:
    """The share of all deals that are better than each hand, by equity against the better hands."""
    weights = np.ones(CLASSES)
    for _ in range(3):
        order = np.argsort(-(facing() * equity()) @ weights / (facing() @ weights), kind="stable")
        better = (DEALT[order].cumsum() - DEALT[order])[np.argsort(order)]
        weights = np.exp(-3 * better)
    shares: Floats = better.astype(np.float32)
    return shares


def count_wins(cards: int = 52) -> NDArray[np.uint32]:
    """[hand, rival]: the deals won outright, over every pair of combos and every board of the lowest `cards`."""
    boards = np.fromiter(chain.from_iterable(combinations(range(cards), 5)), np.int8).reshape(-1, 5)
    # Boards that differ only by the names of the suits count alike, so one stands for them all.
    by_suit = np.sort(BITS[boards].sum(axis=1).view(np.uint16).reshape(-1, 4), axis=1)
    _, firsts, copies = np.unique(by_suit.view(np.int64), return_index=True, return_counts=True)
    wins, strengths = np.zeros((CLASSES, CLASSES), np.int64), np.empty(len(COMBOS), np.int64)
    for board, weight in zip(boards[firsts].astype(np.int64), copies.tolist(), strict=True):
        _rank(board, strengths)
        _sweep(strengths, strengths.argsort(), weight, np.zeros((53, CLASSES), np.int32), wins)
    return wins.astype(np.uint32)


@kernel
def _rank(board: Ints, strengths: Ints) -> None:
    key, bits = summed(board)
    for combo in range(len(COMBOS)):
        high, low = COMBOS[combo, 0], COMBOS[combo, 1]
        strengths[combo] = -1 if (BITS[high] | BITS[low]) & bits else with_hole(key, bits, high, low)


@kernel
def _sweep(strengths: Ints, order: Ints, weight: int, beaten: NDArray[np.int32], wins: Ints) -> None:
    """From the weakest combo up. `beaten` counts weaker combos by each card they hold, and in all in its last row."""
    passed = 0
    for combo in order:
        while strengths[order[passed]] < strengths[combo]:
            weaker = order[passed]
            if strengths[weaker] >= 0:
                for row in (COMBOS[weaker, 0], COMBOS[weaker, 1], 52):
                    beaten[row, HAND_OF_COMBO[weaker]] += weight
            passed += 1
        won, high, low = wins[HAND_OF_COMBO[combo]], beaten[COMBOS[combo, 0]], beaten[COMBOS[combo, 1]]
        for rival in range(CLASSES):
            won[rival] += beaten[52, rival] - high[rival] - low[rival]
