"""The longer look: how much more machine-like a record is than people's. Straying from the Book counts for nothing."""

from collections import Counter
from collections.abc import Sequence
from math import asin, hypot, sqrt
from statistics import median

import numpy as np
from msgspec import Struct

from house.integrity.detector import logistic
from house.integrity.stored import LookModel, Norm
from house.integrity.tells import MEASURES, Count, Tell, measured

STRETCH = 200  # Decisions.
PRIOR = 3  # A measure starts from this many of a typical person's decisions, so that a small sample says little.
SIZES_SHOWN = 6
CAUTION = "A flag is a reason to look, never a finding: in trials the shipped model flagged one human stretch in eight."


class Evidence(Struct, frozen=True):
    measure: str
    words: str
    share: float | None
    sample: int
    people: float
    excess: float | None  # Standard deviations above people, in the middle stretch.


class Report(Struct, frozen=True):
    decisions: int
    with_cards: int
    risk: float | None  # At even odds beforehand. There is none short of one stretch.
    flagged: bool
    stretches: list[tuple[float, bool]]  # The risk in each, oldest first, and whether it alone would be flagged.
    evidence: list[Evidence]
    sizes: list[tuple[int, int]]  # The commonest bets after the flop, in percent of the pot, and how many.
    people: int


def report(tells: Sequence[Tell], model: LookModel) -> Report:
    """The middle stretch speaks for the record, so that a long one gets no more chances to look odd."""
    excesses = [excess(measured(stretch), model.norms) for stretch in stretches(tells)]
    distances, evidence = list(map(distance, excesses)), []
    for name, (hits, sample) in measured(tells).items():
        above = median(one[name] for one in excesses) if excesses and sample else None
        share = hits / sample if sample else None
        evidence.append(Evidence(name, MEASURES[name], share, sample, model.norms[name].share, above))
    sizes = Counter(5 * round(20 * tell.size) for tell in tells if tell.size is not None)
    return Report(
        decisions=len(tells),
        with_cards=sum(tell.with_cards for tell in tells),
        risk=risk(median(distances), model) if distances else None,
        flagged=bool(distances) and median(distances) > model.flag_at,
        stretches=[(risk(one, model), one > model.flag_at) for one in distances],
        evidence=evidence,
        sizes=sorted(sizes.most_common(SIZES_SHOWN)),
        people=model.people,
    )


def stretches(tells: Sequence[Tell], step: int = STRETCH) -> list[Sequence[Tell]]:
    """Counted back from the latest decision."""
    return [tells[end - STRETCH : end] for end in reversed(range(len(tells), STRETCH - 1, -step))]


def steadied(count: Count, usual: float) -> float:
    return asin(sqrt(min(1, (count.hits + PRIOR * usual) / (count.sample + PRIOR))))


def excess(counts: dict[str, Count], norms: dict[str, Norm]) -> dict[str, float]:
    return {
        name: (steadied(counts[name], norm.share) - norm.mean) / norm.spread if counts[name].sample else 0
        for name, norm in norms.items()
    }


def distance(excesses: dict[str, float]) -> float:
    """No measure is weighted by how well it caught known bots, since the next bot may have another habit."""
    return hypot(*(max(0, one) for one in excesses.values()))


def risk(away: float, model: LookModel) -> float:
    """Never nearer to certainty than a handful of people can bear out."""
    return round(float(logistic(np.array(model.slope * away + model.intercept)).clip(0.01, 0.99)), 3)
