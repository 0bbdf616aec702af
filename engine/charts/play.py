"""Read a chart at the table. A chart is an array of [cell, choice]: the preflop cells, then the postflop ones."""

from collections.abc import Sequence
from math import prod

import numpy as np

from engine.cards import COMBO_INDEX, COMBOS, HAND_OF_COMBO, HANDS
from engine.charts import spots
from engine.charts.holdings import DRAWS, MADE, holding
from engine.compiled import Floats, Ints, inlined, kernel
from engine.dice import Dice, dice_from, roll
from engine.rules import kernel as rules
from engine.rules.betting import Action, Betting

PREFLOP_SHAPE = len(spots.POSITIONS), len(spots.STACKS), len(spots.PREFLOP_SITUATIONS), len(HANDS)
POSTFLOP_SHAPE = rules.RIVER, len(spots.POSTFLOP_SITUATIONS), len(MADE), len(DRAWS)
PREFLOP_CELLS, POSTFLOP_CELLS = prod(PREFLOP_SHAPE), prod(POSTFLOP_SHAPE)
HAND_OF_CARDS = HAND_OF_COMBO[COMBO_INDEX].astype(np.uint8)


@inlined
def page(state: Ints) -> int:
    """The first cell for the actor's situation."""
    if state[rules.STREET] == rules.PREFLOP:
        position, band, situation = spots.preflop_spot(state)
        return ((position * PREFLOP_SHAPE[1] + band) * PREFLOP_SHAPE[2] + situation) * PREFLOP_SHAPE[3]
    situation = int(state[rules.STREET] - rules.FLOP) * POSTFLOP_SHAPE[1] + spots.postflop_situation(state)
    return PREFLOP_CELLS + situation * len(MADE) * len(DRAWS)


@inlined
def row(first: int, second: int, board: Ints) -> int:
    """Where these cards lie on a page."""
    if not len(board):
        return int(np.int64(HAND_OF_CARDS[first, second]))
    made, draw = holding(first, second, board)
    return made * len(DRAWS) + draw


@inlined
def choose(frequencies: Floats, rolled: float) -> int:
    """The choice that a roll from 0 to 1 lands on."""
    choice = 0
    for candidate in range(len(frequencies)):
        if frequencies[candidate] > 0 and rolled >= 0:
            choice = candidate
            rolled -= frequencies[candidate]
    return choice


@kernel
def play_round(chart: Floats, state: Ints, holes: Ints, board: Ints, dice: Dice) -> None:
    """Finish the betting round with every player on one chart."""
    while state[rules.ACTOR] != rules.NOBODY:
        actor = state[rules.ACTOR]
        frequencies = chart[page(state) + row(holes[actor, 0], holes[actor, 1], board)]
        move, to = spots.move_for(state, choose(frequencies, roll(dice)))
        rules.act(state, move, to)


@kernel
def move_chances(chart: Floats, state: Ints, board: Ints, chances: Floats) -> None:
    """Write chances[move, combo]: how often each combo folds, calls, or raises by any amount."""
    chances[:] = 0
    first_cell, dealt, moves = page(state), 0, 0
    for card in board:
        dealt |= 1 << card
    for choice in range(len(spots.CHOICES)):
        moves |= spots.move_for(state, choice)[0] << 2 * choice
    for combo in range(len(COMBOS)):
        first, second = COMBOS[combo, 0], COMBOS[combo, 1]
        if not (dealt >> first | dealt >> second) & 1:
            cell = first_cell + row(first, second, board)
            for choice in range(len(spots.CHOICES)):
                chances[moves >> 2 * choice & 3, combo] += chart[cell, choice]


def cell_of(betting: Betting, hole: Sequence[int], board: Sequence[int]) -> int:
    return page(betting.state) + row(hole[0], hole[1], np.array(board, dtype=np.int64))


def pick(actions: dict[Action, float], seed: str) -> Action:
    """One action, drawn by these weights. The same seed draws the same one."""
    weights = np.array(list(actions.values()), dtype=np.float32)
    return list(actions)[choose(weights / weights.sum(), roll(dice_from(seed)))]


def mix(chart: Floats, betting: Betting, hole: Sequence[int], board: Sequence[int]) -> dict[Action, float]:
    """Each action the chart's choices come to, from the meekest up, and how often the actor takes it."""
    actions: dict[Action, float] = {}
    legal = betting.legal()
    for choice, frequency in enumerate(chart[cell_of(betting, hole, board)].tolist()):
        move, to = spots.move_for(betting.state, choice)
        action = Action("raise", to) if move == rules.RAISE else legal.passive if move == rules.CALL else legal.default
        actions[action] = actions.get(action, 0) + frequency
    return actions
