"""Three verdicts: one at once, better ones while a seat thinks, and one that runs to its target and so repeats."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from engine.cards import COMBO_INDEX, numbers
from engine.compiled import Floats
from engine.errors import InputError
from engine.grades import grade
from engine.log.events import Acted, Basis, Line, Verdict
from engine.observation import Observation
from engine.rules.betting import MOVES, Action
from solver.book import narrowing
from solver.book.estimate import estimate
from solver.book.streets import StreetPlay, StreetSolve, begun, solve_of, spot_for, streets_of
from solver.icm import ladder_for
from solver.postflop.solve import Progress
from solver.postflop.tree import edges_taken
from solver.preflop.lookup import advice, price

USEFUL = 10.0  # The exploitability, in percent of the pot, at which a solve is first worth showing.
SLACK = 0.2  # During play, a size this near one already in the tree reuses its solve.
Stop = Callable[[], bool]
Pause = Callable[[], object]  # Called between iterations. It may wait, but the solve runs on to its target.


def solvable(observation: Observation) -> bool:
    """Whether two players, and only two, saw this street."""
    folded_here = any(acted.verb == "fold" and acted.street == observation.street for acted in observation.history)
    return bool(observation.board) and not folded_here and sum(c.status != "folded" for c in observation.table) == 2


def first_verdict(observation: Observation, ladder: tuple[float, ...] | None = None) -> Verdict:
    """From the preflop tables, or an estimate after the flop. It takes no solve."""
    if observation.board:
        return estimate(observation, narrowing.charted_ranges(observation))
    found = advice(observation, ladder_for(observation.game) if ladder is None else ladder)
    error = round(found.error_bb * observation.setup.stakes.big_blind, 2)
    basis: Basis = "book" if found.in_tree else "ranges assumed"
    return Verdict(
        observation.seat, basis, found.lines, error, (str(found.table), *found.notes), effective=_effective(observation)
    )


def live_verdicts(observation: Observation, stop: Stop) -> Iterator[Verdict]:
    """Ever closer verdicts on a solvable decision: with earlier streets as far as they got, then finished."""
    ladder = ladder_for(observation.game)
    quick, whole = (Question(observation, ladder, stop, SLACK, finish_earlier) for finish_earlier in (False, True))
    so_far = quick.ranges()
    yield from quick.verdicts(so_far)
    if stop() or observation.street == "flop":
        return
    finished = whole.ranges()
    if not np.array_equal(so_far.weights, finished.weights):
        yield from whole.verdicts(finished, last_only=True)


def playing_verdict(observation: Observation, ladder: tuple[float, ...], pause: Pause) -> Verdict:
    """For a mind that plays from the Book. `pause` is called between iterations."""
    return Question(observation, ladder, lambda: bool(pause()), SLACK).answer()


def final_verdict(observation: Observation, rest: Sequence[Acted], pause: Pause) -> Verdict:
    """After the hand. `rest` is this action and those after it, so one solve holds every size bet on the street."""
    question = Question(observation, ladder_for(observation.game), lambda: bool(pause()), 0, rest=rest)
    verdict = replace(question.answer(), final=True)
    if rest and lacks(verdict, rest[0]):
        return with_size(verdict, observation, rest[0].action)
    return verdict


def lacks(verdict: Verdict, acted: Acted) -> bool:
    """The preflop tables have one size for each raise, and a seat may choose another."""
    return acted.street == "preflop" and grade(verdict, acted.action, 1).loss_bb is None


def with_size(verdict: Verdict, observation: Observation, action: Action) -> Verdict:
    """The action is priced by the correction that fits the tables to real chips."""
    chosen = Line(action.verb, action.to, 0, price(observation, action, ladder_for(observation.game)))
    lines = sorted([*verdict.lines, chosen], key=lambda line: (MOVES[line.verb], line.to))
    return replace(verdict, lines=tuple(lines), notes=(*verdict.notes, "the size chosen is priced by estimate"))


@dataclass(frozen=True)
class Question:
    observation: Observation
    ladder: tuple[float, ...]
    stop: Stop
    slack: float
    finish_earlier: bool = True
    rest: Sequence[Acted] = ()

    def answer(self) -> Verdict:
        last = deque(self.verdicts(self.ranges(), last_only=True) if solvable(self.observation) else (), maxlen=1)
        return last[0] if last else first_verdict(self.observation, self.ladder)

    def ranges(self) -> narrowing.Ranges:
        return narrowing.opening_ranges(self.observation, self.ladder, self._earlier)

    def verdicts(self, ranges: narrowing.Ranges, last_only: bool = False) -> Iterator[Verdict]:
        """Solve from the street's start. If that seldom takes the line played, solve again with the line forced."""
        seen, (weights, assumed) = self.observation, ranges
        play = streets_of(seen)[-1]
        whole = play._replace(actions=[*play.actions, *(a for a in self.rest if a.street == seen.street)])
        combo = COMBO_INDEX[tuple(numbers(seen.cards))]
        for forced in (0, len(play.actions)):
            if self.stop():
                return
            try:
                solve = solve_of(spot_for(whole, weights, self.slack, forced))
            except InputError:
                return  # Over budget, too large a bet, or the two ranges cannot both be held.
            for progress in _worth_showing(solve, self.stop, last_only):
                strategy, hand, iterations = solve.strategy(play.line, combo)
                if strategy.rival_share < narrowing.RARE_LINE:
                    break
                priced = zip(strategy.actions, strategy.frequencies[:, hand], strategy.evs[:, hand], strict=True)
                basis: Basis = "ranges assumed" if assumed else "solved"
                notes = (*assumed, *["read at the nearest size solved"] * _sizes_differ(solve, play))
                notes += ("this hand is outside its solved range",) * (not strategy.reach[hand])
                error, percent = (
                    round(progress.exploitability * play.start.pot / 100, 2),
                    round(progress.exploitability, 2),
                )
                yield Verdict(
                    seen.seat,
                    basis,
                    _lines(seen, priced),
                    error,
                    notes,
                    iterations,
                    percent,
                    effective=play.start.stack,
                )
            else:
                return
            weights = narrowing.trimmed(narrowing.by_chart(seen, weights, play.actions), play.board)
            assumed = (*assumed, "a solve seldom takes this line")

    def _earlier(self, play: StreetPlay, weights: Floats) -> StreetSolve | None:
        try:
            spot = spot_for(play, weights, self.slack)
            solve = solve_of(spot) if self.finish_earlier else begun(spot)
        except InputError:
            return None
        if solve and self.finish_earlier:
            deque(solve.run(self.stop), maxlen=0)
        progress = solve and solve.solver.progress
        return solve if progress and progress.exploitability <= USEFUL else None


def _effective(observation: Observation) -> int:
    return max(c.stack + c.wager for c in observation.table if c.status != "folded" and c.seat != observation.seat)


def _worth_showing(solve: StreetSolve, stop: Stop, last_only: bool) -> Iterator[Progress]:
    """The first useful measurement, each that halves the error, and the last."""
    shown_at = 0 if last_only else 2 * USEFUL
    for progress in solve.run(stop):
        if progress.exploitability <= max(solve.target, shown_at / 2):
            shown_at = min(shown_at, progress.exploitability)
            yield progress


def _sizes_differ(solve: StreetSolve, play: StreetPlay) -> bool:
    taken = zip(edges_taken(solve.solver.spot.tree, play.line), play.line, strict=True)
    return any(edge.action.to != min(real.to, play.start.stack) for edge, real in taken)


def _lines(observation: Observation, priced: Iterator[tuple[Action, float, float]]) -> tuple[Line, ...]:
    """The tree's actions as the seat can play them. Its stack may be deeper than the one solved."""
    legal = observation.legal
    lines: dict[Action, Line] = {}
    for action, frequency, ev in priced:
        if action.verb == "raise" and legal.min_raise_to and legal.max_raise_to:
            action = Action("raise", min(max(action.to, legal.min_raise_to), legal.max_raise_to))
        elif action.verb not in legal.actions:
            action = legal.passive
        known = lines.get(action, Line(action.verb, action.to, 0, round(float(ev), 1)))
        lines[action] = replace(known, frequency=round(known.frequency + float(frequency), 3))
    return tuple(lines.values())
