"""Both players' hands, and every board a spot can reach, with the hands on each in order of strength.

Cards that differ only by a swap of suits which changes neither the board nor either range are dealt once.
"""

from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import evaluator
from engine.cards import COMBO_INDEX, COMBO_MASKS, COMBOS, mask
from engine.compiled import Floats, Ints, kernel
from engine.errors import InputError
from solver.postflop.plan import padded
from solver.postflop.vectors import WIDTH

Small = NDArray[np.uint16]
# No board splits the hands into more than 91 pairs of ranks and 45 flushes, besides the hands it blocks.
MAX_GROUPS = 140
CARD_SWAPS = np.array([[card - card % 4 + suits[card % 4] for card in range(52)] for suits in permutations(range(4))])
COMBO_SWAPS = COMBO_INDEX[CARD_SWAPS[:, COMBOS[:, 0]], CARD_SWAPS[:, COMBOS[:, 1]]]
# Neighbours in this order share no card, so one hand's update of the card totals does not wait for the last one's.
SPREAD = np.lexsort((COMBOS[:, 1], COMBOS.sum(axis=1) % 53))


class Boards(NamedTuple):
    counts: Ints  # Each player's number of hands.
    hands: Small  # [player], from 4 * hand: its two cards, then the rival's copy of it, each times WIDTH.
    children: Ints  # Board b is followed by boards children[b] up to children[b + 1].
    chances: Floats  # The chance of each board's last card, counting those it stands in for.
    order: Small  # [board, player]: hands times WIDTH, the blocked ones first and then from the weakest up.
    groups: Small  # [board, group, player]: where each run of equal hands ends in `order`.
    symmetry: Ints  # For each board, which of `twins` applies, or -1.
    twins: Small  # [symmetry, player, hand]: the first hand that a swap of suits makes of it.


class Runouts:
    def __init__(self, board: list[int], ranges: tuple[Floats, Floats], locks: Iterable[Floats] = ()) -> None:
        open_combos = COMBO_MASKS & mask(board) == 0
        weights = np.array(ranges) * open_combos
        self.combos = [SPREAD[row[SPREAD] > 0] for row in weights]
        for name, combos in zip(("out-of-position", "in-position"), self.combos, strict=True):
            if not len(combos):
                raise InputError(f"The {name} range has no hand left on this board.")
        self.weights = [row[combos] for row, combos in zip(weights, self.combos, strict=True)]
        self.width = padded(max(map(len, self.combos)))
        self.streets = [[board]]
        self.children, self.chances = [1], [1.0]
        self.swaps: list[tuple[int, ...]] = []
        if len(board) < 5:
            same = [swap for swap in range(24) if set(CARD_SWAPS[swap, board]) == set(board)]
            given = np.vstack([weights, *(lock * open_combos for lock in locks)])
            self._deal([tuple(swap for swap in same if (given[:, COMBO_SWAPS[swap]] == given).all())])

    def _deal(self, symmetries: list[tuple[int, ...]]) -> None:
        self.swaps += symmetries
        boards, below = [], []
        for board, swaps in zip(self.streets[-1], symmetries, strict=True):
            for card, images in enumerate(CARD_SWAPS[list(swaps)].T.tolist()):
                if card == min(images) and card not in board:
                    boards.append([*board, card])
                    below.append(tuple(swap for swap, image in zip(swaps, images, strict=True) if image == card))
                    self.chances.append(len(set(images)) / (48 - len(board)))
            self.children.append(len(self.chances))
        self.streets.append(boards)
        if len(boards[0]) < 5:
            self._deal(below)

    @property
    def table_bytes(self) -> int:
        return len(self.chances) * 4 * (self.width + MAX_GROUPS) + 16 * self.width

    def tables(self, held: list[Ints]) -> Boards:
        """The tables for each player holding these combos, which must be as symmetric as their range."""
        counts = np.array([len(combos) for combos in held], dtype=np.int64)
        index = np.full((2, len(COMBOS)), self.width)
        cards = np.zeros((2, self.width, 4), dtype=np.uint16)
        for player, combos in enumerate(held):
            index[player, combos] = np.arange(len(combos))
        for player, combos in enumerate(held):
            cards[player, : len(combos), :2] = COMBOS[combos] * WIDTH
            cards[player, : len(combos), 2] = index[1 - player, combos] * WIDTH

        hands = cards.reshape(2, -1)
        boards = [board for street in self.streets for board in street]
        order = np.zeros((len(boards), 2, self.width), dtype=np.uint16)
        groups = np.zeros((len(boards), MAX_GROUPS, 2), dtype=np.uint16)
        keys = np.empty(counts.sum(), dtype=np.int64)
        for number, board in enumerate(boards):
            _rank(np.array(board, dtype=np.int64), counts, hands, keys)
            keys.sort()
            _group(keys, order[number], groups[number])

        kinds = sorted({swaps for swaps in self.swaps if len(swaps) > 1})
        twins = np.zeros((len(kinds), 2, self.width), dtype=np.uint16)
        for kind, swaps in enumerate(kinds):
            for player, combos in enumerate(held):
                twins[kind, player, : len(combos)] = index[player, COMBO_SWAPS[list(swaps)][:, combos]].min(axis=0)
        symmetry = np.array([kinds.index(swaps) if swaps in kinds else -1 for swaps in self.swaps], dtype=np.int64)
        children, chances = np.array(self.children, dtype=np.int64), np.array(self.chances, dtype=np.float32)
        return Boards(counts, hands, children, chances, order, groups, symmetry, twins)


@kernel
def _rank(board: Ints, counts: Ints, hands: Small, keys: Ints) -> None:
    """Keys that sort both players' hands together. Blocked hands rank 0, and before the river all others tie."""
    key, bits = evaluator.summed(board)
    for player in range(2):
        for hand in range(counts[player]):
            first, second = hands[player, 4 * hand] // WIDTH, hands[player, 4 * hand + 1] // WIDTH
            strength = 0
            if not bits & (evaluator.BITS[first] | evaluator.BITS[second]):
                strength = evaluator.with_hole(key, bits, first, second) if len(board) == 5 else 1
            keys[player * counts[0] + hand] = strength << 16 | player << 15 | hand * WIDTH


@kernel
def _group(keys: Ints, order: Small, groups: Small) -> None:
    group = strength = 0
    for key in keys:
        if key >> 16 != strength:
            group, strength = group + 1, key >> 16
            groups[group, 0], groups[group, 1] = groups[group - 1, 0], groups[group - 1, 1]
        player = key >> 15 & 1
        order[player, groups[group, player]] = key & 0x7FFF
        groups[group, player] += 1
    groups[MAX_GROUPS - 1, 0] = group
