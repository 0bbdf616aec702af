"""The value function for a heads-up hand: deal what is unknown, and let two charts play it to the end."""

import numpy as np
from numpy.typing import NDArray

from engine.cards import COMBO_MASKS, COMBOS
from engine.charts import spots
from engine.charts.play import choose, page, row
from engine.compiled import Floats, Ints, kernel
from engine.dice import Dice, draw, roll, weighted
from engine.evaluator import summed, with_hole
from engine.rules import kernel as rules

Doubles = NDArray[np.float64]
NO_MOVE = -1
UNREAD = -1


@kernel
def roll_out(
    charts: Floats,
    start: Ints,
    moves: Ints,
    ranges: Doubles,
    board: Ints,
    dealt: int,
    deals: int,
    dice: Dice,
    scratch: Ints,
    values: Doubles,
) -> None:
    """Add to `values` player 0's average final stack after each (move, to). Every move meets the same deals and rolls.

    `ranges` is cumulative, by player. `scratch` is six rows as long as a state.
    """
    state, holes, rows, strengths, shares = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4:, :2]
    for _ in range(deals):
        _deal(ranges, board, dealt, dice, holes)
        key, bits = summed(board)
        for player in range(2):
            strengths[player] = with_hole(key, bits, holes[2 * player], holes[2 * player + 1])
        rows[:8] = UNREAD
        rolls = dice[0]
        for index in range(len(moves)):
            dice[0] = rolls
            for field in range(rules.SIZE):
                state[field] = start[field]
            if moves[index, 0] != NO_MOVE:
                rules.act(state, moves[index, 0], moves[index, 1])
            _play_out(charts, state, holes, board, rows, dice)
            rules.settle(state, strengths, shares)
            values[index] += state[rules.STACK] / deals
        dice[0] = rolls + np.uint64(0x632BE59BD9B4E019)  # Far from any roll that a move has used.


@kernel
def _deal(ranges: Doubles, board: Ints, dealt: int, dice: Dice, holes: Ints) -> None:
    taken = 0
    while not taken:
        first, second = weighted(dice, ranges[0]), weighted(dice, ranges[1])
        if not COMBO_MASKS[first] & COMBO_MASKS[second]:
            taken = COMBO_MASKS[first] | COMBO_MASKS[second]
    holes[0], holes[1], holes[2], holes[3] = COMBOS[first, 0], COMBOS[first, 1], COMBOS[second, 0], COMBOS[second, 1]
    for place in range(5):
        if place >= dealt:
            board[place] = draw(dice, taken)
        taken |= 1 << board[place]


@kernel
def _play_out(charts: Floats, state: Ints, holes: Ints, board: Ints, rows: Ints, dice: Dice) -> None:
    while True:
        street = state[rules.STREET]
        while state[rules.ACTOR] != rules.NOBODY:
            actor = state[rules.ACTOR]
            if rows[2 * street + actor] == UNREAD:
                seen = board[: street + 2 if street else 0]
                rows[2 * street + actor] = row(holes[2 * actor], holes[2 * actor + 1], seen)
            choice = choose(charts[actor, page(state) + rows[2 * street + actor]], roll(dice))
            move, to = spots.move_for(state, choice)
            rules.act(state, move, to)
        rules.close_round(state)
        if street == rules.RIVER or state[rules.IN_HAND] == 1:
            return
        rules.open_round(state)


@kernel
def narrow(chart: Floats, state: Ints, board: Ints, move: int, to: int, weights: Doubles) -> None:
    """Multiply each combo's weight by how often the chart makes exactly this move with it."""
    first_cell, same = page(state), 0
    for choice in range(len(spots.CHOICES)):
        its_move, its_to = spots.move_for(state, choice)
        same |= (its_move == move and its_to == to) << choice
    for combo in range(len(COMBOS)):
        if weights[combo]:
            cell, chance = first_cell + row(COMBOS[combo, 0], COMBOS[combo, 1], board), 0.0
            for choice in range(len(spots.CHOICES)):
                chance += chart[cell, choice] * (same >> choice & 1)
            weights[combo] *= chance
