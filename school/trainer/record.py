"""What a viewer's attempts come to: their leaks, their misses, and the next spot of a drill."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.rules.betting import MOVES
from league.minds.claims import Claims
from school.bench.marks import SCORES, Mark
from school.bench.models import Said
from school.bench.pack import Spot
from school.papers.sitting import marked
from school.papers.syllabus import syllabus
from school.trainer.models import Attempt
from solver.intervals import Figure

REPORT_AFTER = 10


class Theme(NamedTuple):
    title: str
    covers: Callable[[Spot], bool]


def _theme(title: str, facet: str, *values: str) -> Theme:
    return Theme(title, lambda spot: spot.strata[facet] in values)


# None may depend on the answer, or a drill's name would give it away.
THEMES = {
    "preflop": _theme("Before the flop", "street", "preflop"),
    "flop": _theme("The flop", "street", "flop"),
    "turn": _theme("The turn", "street", "turn"),
    "river": _theme("The river", "street", "river"),
    "facing": Theme("Facing a bet", lambda spot: bool(spot.observation.board and spot.observation.legal.to_call)),
    "leading": Theme("Bet or check", lambda spot: bool(spot.observation.board and not spot.observation.legal.to_call)),
    "blinds": _theme("From the blinds", "position", "SB", "BB"),
    "reraised": _theme("Three-bet pots and bigger", "pot", "three-bet", "four-bet"),
    "short": _theme("Short stacks", "depth", "20 bb"),
}


class Leak(NamedTuple):
    theme: str
    title: str
    loss_bb: Figure


class Record:
    """Only a first try counts in a figure, since by the second the answer has been seen."""

    def __init__(self, attempts: Iterable[Attempt]) -> None:
        made = list(attempts)
        self.latest = {spot: _mark(one) for spot, one in {one.spot: one for one in made}.items()}
        self.first = [_mark(one) for one in {one.spot: one for one in reversed(made)}.values()]
        self.order = list(dict.fromkeys(one.spot for one in reversed(made)))  # The latest tried comes first.
        self.to_go = max(0, REPORT_AFTER - len(self.first))

    @property
    def loss_bb(self) -> Figure:
        return SCORES["ev_loss"].figure(self.first)

    @property
    def agreement(self) -> Figure:
        return SCORES["final_accuracy"].figure(self.first)

    @property
    def misses(self) -> list[int]:
        """The one left longest comes first."""
        return [spot for spot in reversed(self.order) if _is_miss(self.latest[spot])]

    @property
    def leaks(self) -> list[Leak]:
        found = [
            Leak(name, title, SCORES["ev_loss"].figure(mark for mark in self.first if covers(mark.spot)))
            for name, (title, covers) in THEMES.items()
        ]
        return sorted((leak for leak in found if leak.loss_bb.sample), key=lambda leak: -(leak.loss_bb.value or 0))

    @property
    def habits(self) -> list[tuple[str, int, float]]:
        """Each way of going wrong, with how often and at what cost, the costliest first."""
        times, cost = Counter[str](), dict[str, float]()
        for mark in filter(_is_miss, self.first):
            habit = _habit(mark)
            times[habit], cost[habit] = times[habit] + 1, cost.get(habit, 0) + mark.loss
        return sorted(((habit, times[habit], cost[habit]) for habit in times), key=lambda one: -one[2])

    def next_spot(self, theme: str, sooner: Iterable[int], never: Iterable[int]) -> int | None:
        """One not yet tried, from among `sooner` while those last."""
        course, covers = syllabus(), THEMES[theme].covers if theme in THEMES else bool
        left = {index for index in course.taught if covers(course.spots[index])} - {*self.latest, *never}
        return random.choice(sorted(left & set(sooner) or left)) if left else None


def _mark(attempt: Attempt) -> Mark:
    return marked(attempt.spot, Said(attempt.action, "", "clean", "", "", (), Claims()))


def _is_miss(mark: Mark) -> bool:
    return not mark.is_right(mark.said.action)


def _habit(mark: Mark) -> str:
    own, best = mark.said.action, mark.spot.best
    if own.verb == best.verb:
        return f"Betting too {'large' if own.to > best.to else 'small'}"
    if own.verb == "fold" or best.verb == "fold":
        return "Folding a hand that should go on" if own.verb == "fold" else "Going on with a hand that should fold"
    return "Betting where the Book waits" if MOVES[own.verb] > MOVES[best.verb] else "Waiting where the Book bets"
