"""A window's quality gates: its size, its balance, and that no crude rule can score on it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
from msgspec import Struct

from engine.rules.betting import STREETS
from house.integrity.contract import DECISIONS, ActionType, Position, Pressure, Size
from house.integrity.matching import Drawn, labelled
from house.integrity.scoring import Numbers, score

LEAST_ITEMS, LEAST_ACTORS = 80, 10  # In each class.
POSITION_GAP, SHORTCUT_REWARD = 0.15, 0.15
COUNTED = {
    "phase": STREETS,
    "position_group": get_args(Position),
    "pressure": get_args(Pressure),
    "action_type": get_args(ActionType),
    "size_bucket": get_args(Size),
}


class Gate(Struct, frozen=True):
    name: str
    passed: bool
    found: str


class Rule(NamedTuple):
    """Calls an item a bot's by how many of its decisions have one value."""

    field: str
    value: str
    least: int
    bot_if_so: bool

    def __str__(self) -> str:
        return f"{self.field} is {self.value} in {'at least' if self.bot_if_so else 'under'} {self.least} of four"

    def says(self, drawn: Sequence[Drawn]) -> Numbers:
        return _says(_counts(drawn, self.field, self.value), self.least, self.bot_if_so)


def gates(drawn: Sequence[Drawn], most_each: int) -> list[Gate]:
    people, bots = classes = [[one for one in drawn if one.actor.bot == bot] for bot in (False, True)]
    actors, most = [len({one.actor for one in side}) for side in classes], _most_from_one(drawn)
    sizes = [
        Gate("Items", min(map(len, classes)) >= LEAST_ITEMS, f"{len(people):,} people's and {len(bots):,} bots'"),
        Gate("Actors", min(actors) >= LEAST_ACTORS, "{} people and {} bots".format(*actors)),
        Gate("Spread", most <= most_each, f"at most {most} items from one actor"),
    ]
    if not people or not bots:
        return sizes
    alike = Counter(map(_signature, people)) == Counter(map(_signature, bots))
    shares = [[_counts(side, "position_group", one).mean() for one in get_args(Position)] for side in classes]
    gap = float(np.ptp(shares, axis=0).max()) / DECISIONS
    reward, _ = best_rule(drawn)
    return [
        *sizes,
        Gate("Situations", alike, f"streets and pressure {'match' if alike else 'differ'} between the classes"),
        Gate("Positions", gap <= POSITION_GAP, f"shares differ by {gap:.2f}"),
        Gate("Shortcuts", reward <= SHORTCUT_REWARD, f"the best one-count rule earns {reward:.3f}"),
    ]


def best_rule(drawn: Sequence[Drawn]) -> tuple[float, Rule]:
    labels, weights = labelled(drawn)
    counts = {(field, value): _counts(drawn, field, value) for field, values in COUNTED.items() for value in values}
    return max(
        (score(_says(counted, least, bot_if_so), labels, weights).reward, Rule(*what, least, bot_if_so))
        for what, counted in counts.items()
        for least in range(1, DECISIONS + 1)
        for bot_if_so in (True, False)
    )


def _counts(drawn: Sequence[Drawn], field: str, value: str) -> Numbers:
    return np.array([sum(getattr(move.decision, field) == value for move in one.moves) for one in drawn], dtype=float)


def _says(counts: Numbers, least: int, bot_if_so: bool) -> Numbers:
    return np.where((counts >= least) == bot_if_so, 0.99, 0.01)


def _signature(item: Drawn) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((move.decision.phase, move.decision.pressure) for move in item.moves))


def _most_from_one(drawn: Sequence[Drawn]) -> int:
    return max(Counter(one.actor for one in drawn).values(), default=0)
