"""EV lost by player. Only decisions priced by the Book or a solve enter an average."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from heapq import nlargest
from typing import NamedTuple, Self

from msgspec import Struct, field

from solver.intervals import Sums, clustered

COSTLIEST = 8


class Mark(NamedTuple):
    player: str
    hand: str
    name: str
    basis: str
    loss_bb: float | None


class Tally(Struct):
    player: str
    decisions: int
    priced: int
    loss_bb: float | None  # A decision, among those priced.
    interval_bb: float | None  # Half of a 95% interval, with each hand's decisions taken together.
    classes: dict[str, int]


class Score(Struct):
    """One player's marks, in a form that adds up across hands."""

    decisions: int = 0
    losses: Sums = field(default_factory=Sums)
    classes: dict[str, int] = {}
    costliest: list[tuple[float, str]] = []  # The largest losses, each with its hand.

    def __iadd__(self, other: "Score") -> Self:
        self.decisions += other.decisions
        self.losses += other.losses
        self.classes = dict(Counter(self.classes) + Counter(other.classes))
        self.costliest = nlargest(COSTLIEST, {*self.costliest, *other.costliest})
        return self

    def tally(self, player: str) -> Tally:
        loss = self.losses.mean
        return Tally(player, self.decisions, loss.sample, loss.value, loss.margin, self.classes)


def tally(marks: Iterable[Mark]) -> list[Tally]:
    return ranked(scores(marks))


def scores(marks: Iterable[Mark]) -> dict[str, Score]:
    by_player: dict[str, list[Mark]] = defaultdict(list)
    for mark in marks:
        by_player[mark.player].append(mark)
    return {player: _score(own) for player, own in by_player.items()}


def ranked(by_player: Mapping[str, Score]) -> list[Tally]:
    tallies = (score.tally(player) for player, score in by_player.items())
    return sorted(tallies, key=lambda one: (one.loss_bb is None, one.loss_bb))


def _score(marks: list[Mark]) -> Score:
    priced = [(mark, mark.loss_bb) for mark in marks if mark.loss_bb is not None and mark.basis != "ranges assumed"]
    losses = clustered((mark.hand, lost) for mark, lost in priced)
    costliest = nlargest(COSTLIEST, ((lost, mark.hand) for mark, lost in priced if lost and mark.name != "best"))
    return Score(len(marks), losses, dict(Counter(mark.name for mark, _ in priced)), costliest)
