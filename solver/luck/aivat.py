"""Heads-up results with the luck taken out, after Burch, Schmid, Moravčík, Morrill and Bowling's AIVAT (2018).

Give each player a chart: their own if they play one, and otherwise a stand-in. A hand's result is then what those
charts expect before the deal, plus the change in that expectation at every card and every action. The changes at cards,
and at a chart's own actions, average zero, and are left out. What is kept is each action of a player who has no chart,
priced against the stand-in's choice. A rival who has one is taken over its whole range, so its cards drop out too.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine import deck
from engine.cards import COMBO_INDEX, COMBO_MASKS, COMBOS, mask, numbers
from engine.charts.chart import machine
from engine.charts.play import mix
from engine.compiled import Floats
from engine.dice import dice_from
from engine.log import events as ev
from engine.observation import retrace
from engine.rules import kernel as rules
from engine.rules.betting import BOARD_SIZES, MOVES, Action, Betting
from solver.intervals import Sums
from solver.luck.rollouts import NO_MOVE, Doubles, narrow, roll_out
from solver.luck.stand_in import StandIn

OPENING_DEALS = 2000
LEARNING_DEALS = 20
DEALS_PER_BB, LEAST_DEALS, MOST_DEALS = 50, 400, 4000  # A larger pot gets more, since its noise weighs more.


class Copy(NamedTuple):
    """One playing of a deal."""

    hand: Sequence[ev.Event]
    seat: int  # Where the first mind sat.
    mixes: Mapping[int, Mapping[Action, float]] = {}  # By action number: the chances it was drawn from, where known.


class Adjuster:
    """Takes a match's deals in order. A stand-in is fixed before each deal, by one rule, from earlier deals alone."""

    def __init__(self, charts: Sequence[Floats | None]) -> None:
        """Each mind's own chart, if it plays one."""
        self.stand_ins = {mind: StandIn() for mind, chart in enumerate(charts) if chart is None}
        self.charts = np.array([machine().cells if chart is None else chart for chart in charts])
        self.deals, self.refit_at = 0, 1

    def add(self, copies: Sequence[Copy], sums: Sums, unit: float = 1) -> None:
        """Count the next deal. The first few weigh less, by a fixed rule: an untaught stand-in's errors are wild."""
        won = sum(self.results(copies)) / unit
        weight = min(self.deals, LEARNING_DEALS) if self.stand_ins else 1
        sums.add(weight * won, weight * len(copies))

    def results(self, copies: Sequence[Copy]) -> list[float]:
        """The first mind's result in each copy of the next deal, in chips."""
        hands = [_Hand(copy) for copy in copies]
        results = [self._result(hand) for hand in hands]
        for hand in hands:
            for betting, player, board, action in hand.turns():
                if stand_in := self.stand_ins.get(hand.minds[player]):
                    stand_in.watch(betting, hand.holes[player], board, action)
        self.deals += 1
        if self.deals >= self.refit_at:
            self.refit_at += 1 + self.deals // 20
            for mind, stand_in in self.stand_ins.items():
                self.charts[mind] = stand_in.chart()
        return results

    def _result(self, hand: "_Hand") -> float:
        charts = self.charts[hand.minds]
        opening = hand.setup.betting()
        won = hand.worth(charts, opening, [(NO_MOVE, 0)], [], OPENING_DEALS)[0] - hand.setup.stacks[hand.setup.order[0]]
        for player, mind in enumerate(hand.minds):
            if mind in self.stand_ins:
                hand.reveal(player)
        for number, (betting, player, board, action) in enumerate(hand.turns() if self.stand_ins else ()):
            hand.ranges *= COMBO_MASKS & mask(board) == 0
            if hand.minds[player] not in self.stand_ins:
                seen = np.array(board, dtype=np.int64)
                narrow(charts[player], betting.state, seen, MOVES[action.verb], action.to, hand.ranges[player])
                continue
            played = hand.mixes.get(number, {action: 1.0})
            expected = mix(charts[player], betting, hand.holes[player], board)
            shifts = {one: played.get(one, 0) - expected.get(one, 0) for one in [*played, *expected]}
            if shifts := {one: shift for one, shift in shifts.items() if abs(shift) > 1e-6}:
                at_stake = sum(abs(shift) * (betting.pot + one.to) for one, shift in shifts.items())
                deals = np.clip(DEALS_PER_BB * at_stake / hand.setup.stakes.big_blind, LEAST_DEALS, MOST_DEALS)
                values = hand.worth(charts, betting, [(MOVES[one.verb], one.to) for one in shifts], board, int(deals))
                won += (values - values[0]) @ list(shifts.values())
        return float(-won if hand.minds[0] else won)


class _Hand:
    """A copy by player, from the big blind, with what may be dealt to each in a roll-out."""

    def __init__(self, copy: Copy) -> None:
        events, self.mixes = copy.hand, copy.mixes
        self.setup, self.actions = ev.each(events, ev.HandOpened)[0].setup, ev.each(events, ev.Acted)
        held = {dealt.seat: numbers(dealt.cards) for dealt in ev.each(events, ev.HoleCards)}
        self.holes = [held[seat] for seat in self.setup.order]
        self.minds = [int(seat != copy.seat) for seat in self.setup.order]
        self.board = [card for dealt in ev.each(events, ev.BoardDealt) for card in numbers(dealt.cards)]
        self.ranges = np.ones((2, len(COMBOS)))
        self.dice = dice_from(deck.derive(ev.each(events, ev.SeedRevealed)[0].seed, f"luck:{copy.seat}"))

    def turns(self) -> Iterator[tuple[Betting, int, list[int], Action]]:
        for betting, acted in retrace(self.setup, self.actions, self.actions[-1].street):
            if acted:
                player = self.setup.order.index(acted.seat)
                yield betting, player, self.board[: BOARD_SIZES[betting.street]], acted.action

    def reveal(self, player: int) -> None:
        self.ranges[1 - player] *= COMBO_MASKS & mask(self.holes[player]) == 0
        self.ranges[player] = np.arange(len(COMBOS)) == COMBO_INDEX[tuple(self.holes[player])]

    def worth(
        self, charts: Floats, betting: Betting, moves: list[tuple[int, int]], board: list[int], deals: int
    ) -> Doubles:
        values, cards = np.zeros(len(moves)), np.array([*board, 0, 0, 0, 0, 0][:5])
        scratch, ranges = np.zeros((6, rules.SIZE), dtype=np.int64), self.ranges.cumsum(axis=1)
        roll_out(charts, betting.state, np.array(moves), ranges, cards, len(board), deals, self.dice, scratch, values)
        return values
