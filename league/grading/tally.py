"""EV lost by player. Only decisions priced by the Book or a solve enter an average."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from solver.intervals import clustered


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


def tally(marks: Iterable[Mark]) -> list[Tally]:
    by_player: dict[str, list[Mark]] = defaultdict(list)
    for mark in marks:
        by_player[mark.player].append(mark)
    tallies = [_tally(player, own) for player, own in by_player.items()]
    return sorted(tallies, key=lambda one: (one.loss_bb is None, one.loss_bb))


def _tally(player: str, marks: list[Mark]) -> Tally:
    priced = [(mark, mark.loss_bb) for mark in marks if mark.loss_bb is not None and mark.basis != "ranges assumed"]
    loss = clustered((mark.hand, lost) for mark, lost in priced).mean
    return Tally(
        player, len(marks), len(priced), loss.value, loss.margin, dict(Counter(mark.name for mark, _ in priced))
    )
