"""Poker44's reward. Each class weighs a half, shared equally among its actors, however much each has played."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.float64]
FALSE_POSITIVES = 0.05
ROUNDING = 1e-12  # Four weights of 1/80 add up to a hair over 5%, and exactly 5% is within the limit.
CURVE_POINTS, CALIBRATION_BINS = 20, 5


class Score(Struct, frozen=True):
    reward: float = 0
    average_precision: float = 0
    average_precision_skill: float = 0
    recall_at_fpr_05: float = 0
    false_positive_rate: float = 0  # At the lowest threshold within the limit.
    brier_skill: float = 0


class Sweep(NamedTuple):
    """At each distinct score, going down: what is flagged with it and all above it."""

    recall: Numbers
    precision: Numbers
    false_positives: Numbers


class Curves(Struct, frozen=True):
    precision_recall: list[tuple[float, float]] = []  # Recall, then precision.
    calibration: list[tuple[float, float, int]] = []  # Mean score, share of bots, and items.


def weights_for(labels: Sequence[float], actors: Sequence[Hashable]) -> Numbers:
    items = Counter(zip(labels, actors, strict=True))
    in_class = Counter(label for label, _ in items)
    return np.array([1 / (len(in_class) * in_class[one[0]] * items[one]) for one in zip(labels, actors, strict=True)])


def objection(scores: Sequence[float], items: int) -> str:
    """Why these scores earn nothing, if they do not. They are never clamped."""
    if len(scores) != items:
        return f"{len(scores):,} scores for {items:,} items"
    return "" if all(0 <= one <= 1 for one in scores) else "A score is not a number from 0 to 1"


def score(scores: ArrayLike, labels: ArrayLike, weights: Numbers) -> Score:
    risks, bots = np.asarray(scores, dtype=float), np.asarray(labels, dtype=bool)
    if bots.all() or not bots.any():
        return Score(false_positive_rate=1)
    recall, precision, false_positives = sweep(risks, bots, weights)
    average = float(np.diff(recall, prepend=0) @ precision)
    allowed = false_positives <= FALSE_POSITIVES + ROUNDING
    caught, wronged = (float(row[allowed].max(initial=0)) for row in (recall, false_positives))
    # Rounding error must not give a constant answer a reward, and with it the prize.
    ranking, brier = (
        skill if skill > ROUNDING else 0.0 for skill in (2 * average - 1, 1 - 4 * float(weights @ (risks - bots) ** 2))
    )
    return Score(min(1, 0.5 * ranking + 0.3 * caught + 0.2 * brier), average, ranking, caught, wronged, brier)


def sweep(risks: Numbers, bots: NDArray[np.bool_], weights: Numbers) -> Sweep:
    _, ranks = np.unique(-risks, return_inverse=True)  # Tied items enter together.
    caught, wronged = (np.bincount(ranks, weights * side).cumsum() for side in (bots, ~bots))
    return Sweep(caught / caught[-1], caught / (caught + wronged), wronged / wronged[-1])


def curves(scores: ArrayLike, labels: ArrayLike, weights: Numbers) -> Curves:
    """Coarse on purpose: a point for each item would spell out the labels to whoever sent the scores."""
    risks, bots = np.asarray(scores, dtype=float), np.asarray(labels, dtype=bool)
    recall, precision, _ = sweep(risks, bots, weights)
    marks = np.unique(np.searchsorted(recall + ROUNDING, np.linspace(0, 1, CURVE_POINTS + 1)[1:]))
    edges = np.quantile(risks, np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1])
    bins, calibration = np.searchsorted(edges, risks), []
    for inside in (bins == one for one in np.unique(bins)):
        said, was = (round(float(np.average(row[inside], weights=weights[inside])), 3) for row in (risks, bots))
        calibration.append((said, was, int(inside.sum())))
    return Curves([(round(float(recall[at]), 3), round(float(precision[at]), 3)) for at in marks], calibration)
