"""The ranges a verdict assumes: what The Machine's public chart would hold after playing as each seat has."""

import numpy as np

from engine.cards import COMBO_MASKS, COMBOS, mask, numbers
from engine.charts.chart import machine
from engine.charts.play import move_chances
from engine.compiled import Floats
from engine.observation import Observation
from engine.rules import kernel as rules
from engine.rules.betting import BOARD_SIZES, MOVES

# Nobody plays the chart exactly. Any hand it would go on with may have gone on the other way, and after the flop any
# hand at all may turn up, so that no line leaves a range empty.
OTHER_WAY = 0.1
ANY_HAND = (0.0001, 0.05, 0.05, 0.05)


def assumed_ranges(observation: Observation, actions: int | None = None) -> Floats:
    """Weights as [player, combo], after the hand's first `actions` actions or after all of them."""
    board = np.array(numbers(observation.board), dtype=np.int64)
    ranges = np.ones((len(observation.table), len(COMBOS)), dtype=np.float32)
    chances = np.empty((3, len(COMBOS)), dtype=np.float32)
    chart = machine().cells
    for number, (betting, acted) in enumerate(observation.retrace()):
        if acted is None or number == actions:
            break
        player = observation.setup.order.index(acted.seat)
        if observation.table[player].status != "folded":
            move_chances(chart, betting.state, board[: BOARD_SIZES[betting.street]], chances)
            goes_on = 1 - chances[rules.FOLD] if chances[rules.FOLD].any() else chances[rules.RAISE]
            ranges[player] *= chances[MOVES[acted.action.verb]] + OTHER_WAY * goes_on + ANY_HAND[betting.street]
    ranges *= COMBO_MASKS & mask(board.tolist()) == 0
    ranges /= ranges.max(axis=1, keepdims=True)
    return ranges
