"""One street's solve. It rests on public facts alone, so both seats, the Engine and the grader can share it."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Iterator
from threading import Lock
from typing import NamedTuple

import numpy as np

from engine.cards import COMBO_MASKS, COMBOS, HAND_OF_COMBO, mask, numbers
from engine.compiled import Floats
from engine.errors import InputError
from engine.log.events import Acted
from engine.observation import Observation
from engine.rules import kernel as rules
from engine.rules.betting import BOARD_SIZES, Action
from solver.postflop.solve import Progress, Solver, Spot, Strategy
from solver.postflop.tree import Round, StreetSizes, edges_taken, nearest_line, sized_tree

# Later streets are only there to value the first, so they get one size, no raise and no donk bet.
LATER = StreetSizes((0.75,), most_raises=0, donks=False)
SIZES = {
    rules.FLOP: [StreetSizes((0.4,), (0.6,)), LATER, LATER],
    rules.TURN: [StreetSizes((0.35, 0.75), (0.6,), 2), StreetSizes((0.75,), (0.7,))],
    rules.RIVER: [StreetSizes((0.35, 0.75, 1.5), (0.6,), 2)],
}
TARGETS = {rules.FLOP: 2.0, rules.TURN: 0.5, rules.RIVER: 0.25}  # Exploitability, in percent of the pot.
LARGEST_BET = 100  # In pots. Beside a larger one the target may never be met, and only a river is quick to fail.
THREADS = 2  # The same on every machine, because the order of a sum is part of a solve that repeats.
BUDGET, KEPT_BYTES, KEPT_SOLVES = 1500 << 20, 1 << 30, 64


class StreetPlay(NamedTuple):
    """A street after the flop, and what has been played on it."""

    start: Round
    board: list[int]
    players: list[int]  # Who was in the hand when it began.
    actions: list[Acted]

    @property
    def line(self) -> list[Action]:
        return [acted.action for acted in self.actions]


def streets_of(observation: Observation) -> list[StreetPlay]:
    plays: dict[int, StreetPlay] = {}
    for betting, acted in observation.retrace():
        street = betting.street
        if street and street not in plays:
            players, stacks = betting.in_hand, betting.stacks
            start = Round(street, betting.pot, min(stacks[p] for p in players), observation.setup.stakes.big_blind)
            plays[street] = StreetPlay(start, numbers(observation.board[: BOARD_SIZES[street]]), players, [])
        if street and acted:
            plays[street].actions.append(acted)
    return list(plays.values())


def spot_for(play: StreetPlay, ranges: Floats, slack: float, forced: int = 0) -> Spot:
    if play.start.street != rules.RIVER and any(action.to > LARGEST_BET * play.start.pot for action in play.line):
        raise InputError(f"A bet of over {LARGEST_BET} pots is not solved.")
    tree = sized_tree(play.start, SIZES[play.start.street], play.line, forced, slack)
    if slack and [edge.action.verb for edge in edges_taken(tree, play.line)] != [action.verb for action in play.line]:
        return spot_for(play, ranges, 0, forced)  # A rounded size has put somebody all in too soon.
    return Spot(play.board, (ranges[play.players[0]], ranges[play.players[1]]), play.start.pot, tree)


class StreetSolve:
    """Whoever needs it next carries it on, an iteration at a time, and it ends the same whoever did."""

    def __init__(self, spot: Spot) -> None:
        self.solver, self.lock = Solver(spot, THREADS, BUDGET), Lock()
        self.target = TARGETS[len(spot.board) - 2]

    def run(self, stop: Callable[[], bool]) -> Iterator[Progress]:
        """Yields how far it has got already, and then each new measurement."""
        told = None
        while True:
            with self.lock:
                done, progress = self.solver.has_met(self.target), self.solver.progress
            if progress and progress is not told:
                yield (told := progress)
            if done or stop():
                return
            with self.lock:
                if not self.solver.has_met(self.target):
                    self.solver.advance(self.target)
                    if self.solver.has_met(self.target):
                        self.solver.drop_regrets()

    def strategy(self, played: list[Action], combo: int) -> tuple[Strategy, int, int]:
        """The decision after these actions, which of its hands is this combo, and the iterations behind it."""
        spot, outsiders = self.solver.spot, None
        if not spot.ranges[len(played) % 2][combo]:
            outsiders = np.flatnonzero((HAND_OF_COMBO[combo] == HAND_OF_COMBO) & (COMBO_MASKS & mask(spot.board) == 0))
        with self.lock:
            strategy = self.solver.strategy(nearest_line(spot.tree, played), outsiders)
            return strategy, int(np.flatnonzero(strategy.combos == combo)[0]), self.solver.iterations

    def reaches(self, played: list[Action]) -> Floats:
        """Both players' weights after these actions, as [player, combo]."""
        reaches = np.zeros((2, len(COMBOS)), dtype=np.float32)
        with self.lock:
            for player, reach in enumerate(self.solver.reaches(nearest_line(self.solver.spot.tree, played))):
                reaches[player, self.solver.runouts.combos[player]] = reach
        return reaches


_kept: OrderedDict[bytes, StreetSolve] = OrderedDict()
_keeping = Lock()


def solve_of(spot: Spot) -> StreetSolve:
    """The solve of this spot, begun now if nobody has begun it lately."""
    key = _key(spot)
    with _keeping:
        _kept[key] = solve = _kept.pop(key, None) or StreetSolve(spot)
        # The same hand's earlier streets stay, however large: its later decisions all start from them.
        earlier = {
            len(board): at for at, one in _kept.items() if spot.board[: len(board := one.solver.spot.board)] == board
        }
        for spare in [at for at in _kept if at not in earlier.values()]:
            if len(_kept) > KEPT_SOLVES or sum(one.solver.memory_bytes for one in _kept.values()) > KEPT_BYTES:
                del _kept[spare]
    return solve


def begun(spot: Spot) -> StreetSolve | None:
    return _kept.get(_key(spot))


def _key(spot: Spot) -> bytes:
    return hashlib.sha256(np.array(spot.ranges).tobytes() + repr((spot.board, spot.pot, spot.tree)).encode()).digest()
