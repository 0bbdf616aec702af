"""The verdict where there is no solve: equity against assumed ranges, and the public chart's frequencies.

Each action is priced over the same sampled deals. The rest of the round is played from the chart, and then the hand is
checked down, so later betting is left out.
"""

import numpy as np
from numpy.typing import NDArray

from engine.cards import COMBO_MASKS, COMBOS, mask, numbers
from engine.charts.chart import machine
from engine.charts.play import mix, play_round
from engine.compiled import Floats, Ints, kernel
from engine.dice import Dice, dice_from, draw, roll, weighted
from engine.evaluator import summed, with_hole
from engine.log.events import Line, Verdict
from engine.observation import Observation
from engine.rules import kernel as rules
from engine.rules.betting import MOVES

DEALS = 1500


def estimate(observation: Observation, ranges: Floats) -> Verdict:
    betting, hole, board = observation.betting(), numbers(observation.cards), numbers(observation.board)
    actor = observation.setup.order.index(observation.seat)
    gone = mask([*hole, *board])
    dice = dice_from(f"{gone}:{betting.pot}")
    holes = np.zeros((DEALS, betting.players, 2), dtype=np.int64)
    holes[:, actor] = hole
    strengths = np.zeros((DEALS, betting.players), dtype=np.int64)
    cumulative = (ranges * (COMBO_MASKS & gone == 0)).cumsum(axis=1, dtype=np.float64)
    _deal(betting.state, cumulative, gone, np.array([*board, 0, 0, 0, 0, 0][:5]), len(board), dice, holes, strengths)

    chart, dealt = machine().cells, np.array(board, dtype=np.int64)
    choices = mix(chart, betting, hole, board)
    smallest = min((action.to for action in choices if action.to), default=0)
    scratch = np.empty_like(betting.state), np.empty((betting.players, betting.players), dtype=np.int64)
    lines = []
    for action, frequency in choices.items():
        if action.to > smallest and not frequency:
            continue
        move = MOVES[action.verb]
        value = (
            _price(chart, betting.state, move, action.to, holes, dealt, strengths, dice.copy(), *scratch) if move else 0
        )
        lines.append(Line(action.verb, action.to, round(frequency, 3), round(value, 1)))
    best = strengths == strengths.max(axis=1, keepdims=True)
    equity = float((best[:, actor] / best.sum(axis=1)).mean())
    return Verdict(observation.seat, "ranges assumed", tuple(lines), None, iterations=DEALS, equity=round(equity, 3))


@kernel
def _deal(
    state: Ints,
    ranges: NDArray[np.float64],
    gone: int,
    board: Ints,
    dealt: int,
    dice: Dice,
    holes: Ints,
    strengths: Ints,
) -> None:
    """Draw each rival's hand from its cumulative range, and then the rest of the board."""
    for deal in range(len(holes)):
        taken = gone
        for player in range(state[rules.PLAYERS]):
            if player != state[rules.ACTOR] and not state[rules.FOLDED + player]:
                combo = _pick(ranges[player], taken, dice)
                holes[deal, player, 0], holes[deal, player, 1] = COMBOS[combo, 0], COMBOS[combo, 1]
                taken |= COMBO_MASKS[combo]
        for place in range(dealt, 5):
            board[place] = draw(dice, taken)
            taken |= 1 << board[place]
        key, bits = summed(board)
        for player in range(state[rules.PLAYERS]):
            if not state[rules.FOLDED + player]:
                strengths[deal, player] = with_hole(key, bits, holes[deal, player, 0], holes[deal, player, 1])


@kernel
def _pick(cumulative: NDArray[np.float64], taken: int, dice: Dice) -> int:
    for tries in range(1 << 30):
        # When the others hold every card a narrow range wants, any free hand has to do.
        combo = weighted(dice, cumulative) if tries < 50 else int(roll(dice) * len(COMBOS))
        if combo < len(COMBOS) and not COMBO_MASKS[combo] & taken:
            break
    return combo


@kernel
def _price(
    chart: Floats,
    start: Ints,
    move: int,
    to: int,
    holes: Ints,
    board: Ints,
    strengths: Ints,
    dice: Dice,
    state: Ints,
    shares: Ints,
) -> float:
    stack, total = rules.STACK + start[rules.ACTOR], 0.0
    for deal in range(len(holes)):
        for field in range(rules.SIZE):
            state[field] = start[field]
        rules.act(state, move, to)
        play_round(chart, state, holes[deal], board, dice)
        rules.close_round(state)
        rules.settle(state, strengths[deal], shares)
        total += state[stack] - start[stack]
    return total / len(holes)
