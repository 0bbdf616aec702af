"""Ranges through a hand: from the preflop tables, then through each street's solve, or the public chart without one."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from engine.cards import COMBO_MASKS, COMBOS, mask, numbers
from engine.charts.chart import machine
from engine.charts.play import move_chances
from engine.compiled import Floats
from engine.log.events import Acted
from engine.observation import Observation
from engine.rules import kernel as rules
from engine.rules.betting import BOARD_SIZES, MOVES
from solver.book.streets import StreetPlay, StreetSolve, streets_of
from solver.icm import ladder_for
from solver.preflop import lookup

# Nobody plays the chart exactly: a hand it goes on with may have gone on the other way, and any hand may turn up.
OTHER_WAY, ANY_HAND = 0.1, 0.05
RARE_LINE = 0.02  # Where less of a range than this takes a line, the solve says little about who does.
LEAST_WEIGHT = 0.01


class Ranges(NamedTuple):
    weights: Floats  # [player, combo]
    assumed: tuple[str, ...]  # Why they rest on more than solves, if they do.


def charted_ranges(observation: Observation) -> Floats:
    """The ranges now, by the chart alone after the flop. This takes no solve."""
    after_flop = [acted for acted in observation.history if acted.street != "preflop"]
    return by_chart(observation, lookup.ranges(observation, ladder_for(observation.game)), after_flop)


def opening_ranges(
    observation: Observation, ladder: tuple[float, ...], solved: Callable[[StreetPlay, Floats], StreetSolve | None]
) -> Ranges:
    """The ranges as the present street began. `solved` supplies each earlier street's solve, if it can."""
    weights = lookup.ranges(observation, ladder)
    assumed = ["the preflop line is off the tables"] * lookup.is_guesswork(observation, ladder)
    *earlier, present = streets_of(observation)
    for play in earlier:
        weights = trimmed(weights, play.board)
        street, charted = play.actions[0].street, by_chart(observation, weights, play.actions)
        solve = solved(play, weights) if len(play.players) == 2 else None
        if solve is None:
            assumed.append(f"the {street} was {'multiway' if len(play.players) > 2 else 'not solved'}")
        else:
            reaches = solve.reaches(play.line)
            if (reaches.sum(axis=1) < RARE_LINE * weights[play.players].sum(axis=1)).any():
                assumed.append(f"a solve seldom plays the {street} that way")
            # The chart's part is the floor that keeps a line the solve never takes from emptying a range.
            charted[play.players] = reaches + RARE_LINE * charted[play.players]
        weights = charted
    return Ranges(trimmed(weights, present.board), tuple(assumed))


def by_chart(observation: Observation, weights: Floats, actions: Collection[Acted]) -> Floats:
    """The weights, times how often The Machine's chart takes these of the hand's actions with each combo."""
    board = np.array(numbers(observation.board), dtype=np.int64)
    weights, chances = weights.copy(), np.empty((3, len(COMBOS)), dtype=np.float32)
    for betting, acted in observation.retrace() if actions else ():
        if acted and any(acted is action for action in actions) and acted.verb != "fold":
            move_chances(machine().cells, betting.state, board[: BOARD_SIZES[betting.street]], chances)
            goes_on = 1 - chances[rules.FOLD] if betting.bet else chances[rules.RAISE]
            player = observation.setup.order.index(acted.seat)
            weights[player] *= chances[MOVES[acted.action.verb]] + OTHER_WAY * goes_on + ANY_HAND
    return weights


def trimmed(weights: Floats, board: list[int]) -> Floats:
    """Without the hands that the board blocks or that hardly matter, which would only slow a solve."""
    weights = (weights + 1e-20) * (COMBO_MASKS & mask(board) == 0)
    weights /= weights.max(axis=1, keepdims=True)
    return np.where(weights < LEAST_WEIGHT, 0, weights).astype(np.float32)
