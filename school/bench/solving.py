"""Deal a hand with the Book in every seat, and keep the price of each decision. Its ranges are then the true ones."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from engine import deck
from engine.cards import COMBO_INDEX, COMBO_MASKS, COMBOS, mask, numbers
from engine.charts.play import pick
from engine.compiled import Floats, Ints
from engine.dealer import CommittedHand
from engine.evaluator import category_of
from engine.grades import mix_of
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules import kernel as rules
from engine.rules.betting import Action
from engine.rules.structure import Stakes, Structure
from school.bench.pack import Deal, Solved
from solver.book.narrowing import RARE_LINE, trimmed
from solver.book.streets import LATER, SIZES, THREADS, streets_of
from solver.book.verdicts import first_verdict, solvable
from solver.postflop.solve import Solver, Spot
from solver.postflop.tree import StreetSizes, nearest_line, sized_tree
from solver.preflop import lookup

SEATS, STAKES = 6, Stakes(50, 100)
OFFERED = {
    rules.FLOP: [StreetSizes((0.35, 0.75), (0.6,), shoves=True), LATER, LATER],
    rules.TURN: [StreetSizes((0.35, 0.75, 1.25), (0.6,), 2, shoves=True), SIZES[rules.TURN][1]],
    rules.RIVER: [StreetSizes((0.35, 0.75, 1.5), (0.6, 1.2), 2, shoves=True)],
}
# A solve must meet both: percent of the pot, and big blinds. Without the second, large pots would set the noise floor.
TARGETS = {rules.FLOP: (1.0, 0.06), rules.TURN: (0.3, 0.015), rules.RIVER: (0.3, 0.004)}
BUDGET = 3 << 30


class BookHand:
    def __init__(self, master_seed: str, number: int, depth_bb: int) -> None:
        structure = Structure("cash", depth_bb * STAKES.big_blind, (STAKES,))
        setup = replace(structure.first_hand(SEATS), number=number)
        self.hand = CommittedHand(structure, setup, deck.hand_seed(master_seed, str(number)))
        self.actions: list[Action] = []
        self.solved: list[Solved] = []

    @property
    def deal(self) -> Deal:
        return Deal(self.hand.setup, self.hand.seed, tuple(self.actions))

    def play_preflop(self) -> Observation | None:
        """Returns the first decision on the flop, if two players see it by a line that the tables hold."""
        for seen in self._turns("preflop"):
            verdict = _with_all_in(first_verdict(seen), seen)
            self._play(verdict, None, keep=verdict.basis == "book" and len(verdict.notes) == 1)
        flop = next(self._turns("flop"), None)
        return flop if flop and solvable(flop) and not lookup.is_guesswork(flop) else None

    def play_out(self, flop: Observation) -> None:
        """Solve each street in turn. It stops early if a player's hand has dropped out of the solved range."""
        weights: Floats | None = lookup.ranges(flop)
        for street in ("flop", "turn", "river"):
            if weights is not None and (first := next(self._turns(street), None)):
                weights = self._play_street(first, weights)

    def _play_street(self, first: Observation, weights: Floats) -> Floats | None:
        start, board, players, _ = streets_of(first)[-1]
        weights = trimmed(weights, board)
        held = [int(COMBO_INDEX[tuple(self.hand.dealer.holes[player])]) for player in players]
        if not weights[players, held].all():
            return None
        tree, (percent, big_blinds) = sized_tree(start, OFFERED[start.street]), TARGETS[start.street]
        spot = Spot(board, (weights[players[0]], weights[players[1]]), start.pot, tree)
        solver = Solver(spot, THREADS, BUDGET, precise=start.street != rules.FLOP)
        progress = solver.solve(min(percent, 100 * big_blinds * STAKES.big_blind / start.pot))
        error, played = round(progress.exploitability * start.pot / 100, 2), len(self.actions)
        for seen in self._turns(first.street):
            line = nearest_line(tree, self.actions[played:])
            strategy, actor = solver.strategy(line), len(line) % 2
            (hand,) = np.flatnonzero(strategy.combos == held[actor])
            lines = tuple(
                ev.Line(action.verb, action.to, round(float(frequency), 4), round(float(value), 2))
                for action, frequency, value in zip(
                    strategy.actions, strategy.frequencies[:, hand], strategy.evs[:, hand], strict=True
                )
            )
            exploitability = round(progress.exploitability, 3)
            verdict = ev.Verdict(seen.seat, "solved", lines, error, (), progress.iterations, exploitability)
            likeliest = _likeliest(seen, solver.runouts.combos[1 - actor], solver.reaches(line)[1 - actor].tolist())
            self._play(verdict, likeliest, keep=strategy.rival_share >= RARE_LINE)
        narrowed = np.zeros_like(weights)
        for side, reach in enumerate(solver.reaches(nearest_line(tree, self.actions[played:]))):
            narrowed[players[side], solver.runouts.combos[side]] = reach
        return narrowed

    def _turns(self, street: str) -> Iterator[Observation]:
        while not self.hand.dealer.over and (seen := observe("cash", self.hand.events, Memory())).street == street:
            yield seen

    def _play(self, verdict: ev.Verdict, likeliest: str | None, keep: bool) -> None:
        if keep:
            self.solved.append(Solved(self.hand.setup.number, len(self.actions), verdict, likeliest))
        self.actions.append(pick(mix_of(verdict.lines), deck.derive(self.hand.seed, f"mix:{len(self.actions)}")))
        self.hand.dealer.act(self.actions[-1])


def _with_all_in(verdict: ev.Verdict, seen: Observation) -> ev.Verdict:
    most = seen.legal.max_raise_to
    if not most or any(line.to == most for line in verdict.lines):
        return verdict
    return replace(
        verdict, lines=(*verdict.lines, ev.Line("raise", most, 0, lookup.price(seen, Action("raise", most))))
    )


def _likeliest(seen: Observation, combos: Ints, weights: list[float]) -> str:
    board, own, by_category = numbers(seen.board), mask(numbers(seen.cards)), Counter[str]()
    for combo, weight in zip(combos, weights, strict=True):
        if not COMBO_MASKS[combo] & own:
            by_category[category_of([*COMBOS[combo], *board])] += round(weight * 1e6)
    return by_category.most_common(1)[0][0]
