"""Fit both models with scikit-learn. Nothing here is ever given a held-out actor."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from engine.errors import InputError
from house.integrity import look
from house.integrity.casting import SEED, family
from house.integrity.detector import features, logistic
from house.integrity.matching import Drawn, draw, labelled
from house.integrity.moves import Actor, Pool
from house.integrity.scoring import FALSE_POSITIVES, ROUNDING, Numbers, weights_for
from house.integrity.stored import DetectorModel, LookModel, Norm
from house.integrity.tells import MEASURES, Count, Tell, measured

STRENGTHS = (10, 30, 100, 300, 1000)  # scikit-learn's C, for weights that add up to 1.
DRAWS, ITEMS_EACH = 6, 100
OVERLAP, LEAST_SPREAD = 50, 0.05
Stretches = dict[Actor, list[dict[str, Count]]]


def by_family(pool: Pool) -> Pool:
    merged: Pool = defaultdict(list)
    for actor, moves in pool.items():
        merged[family(actor)] += moves
    return merged


def items_from(pool: Pool) -> list[Drawn]:
    """The same decisions, grouped into fours in several ways."""
    rng, people = Random(SEED), sum(not actor.bot for actor in pool)
    return [item for _ in range(DRAWS) for item in draw(pool, people * ITEMS_EACH, 3 * ITEMS_EACH, rng)]


def fit_detector(pool: Pool) -> DetectorModel:
    """Each fold holds out one person and one family. Those answers choose the penalty, and then calibrate."""
    people, families = ([actor for actor in sorted(pool) if actor.bot == bot] for bot in (False, True))
    items, odds = items_from(pool), defaultdict[int, list[float]](list)
    vectors, tried = DictVectorizer(), list[Drawn]()
    table, (labels, weights) = vectors.fit_transform(_counted(items)), labelled(items)

    def fitted(strength: int, without: Sequence[Actor] = ()) -> LogisticRegression:
        kept = np.flatnonzero([item.actor not in without for item in items])
        rest, shares = labelled([items[at] for at in kept])
        return LogisticRegression(C=strength, max_iter=1000, tol=1e-6).fit(table[kept], rest, shares)

    if len(set(labels)) < 2 or len({item.actor for item in items if not item.actor.bot}) < 2:
        raise InputError("Too few of these people's decisions come after the flop to train on.")
    for fold in zip(people, cycle(families)):
        if unseen := items_from({actor: pool[actor] for actor in fold}):
            tried += unseen
            rows = vectors.transform(_counted(unseen))
            for strength in STRENGTHS:
                odds[strength] += fitted(strength, fold).decision_function(rows).tolist()
    labels, weights = labelled(tried)
    best = min(STRENGTHS, key=lambda one: log_loss(labels, logistic(np.array(odds[one])), sample_weight=weights))
    model, (slope, intercept) = fitted(best), _calibrated(odds[best], labels, weights)
    scaled = dict(zip(vectors.feature_names_, (slope * model.coef_[0]).round(4).tolist(), strict=True))
    return DetectorModel(scaled, round(slope * float(model.intercept_[0]) + intercept, 4))


def fit_look(records: dict[Actor, list[Tell]]) -> LookModel:
    """Each person is measured against the others alone, as a stranger would be."""
    counts = {actor: list(map(measured, look.stretches(tells, OVERLAP))) for actor, tells in records.items()}
    people = {actor: found for actor, found in counts.items() if found and not actor.bot}
    if len(people) < 3:
        raise InputError(f"The longer look needs six people who have made {look.STRETCH} decisions each.")
    distances, actors = [], []
    for actor, found in counts.items():
        norms = _norms({other: its for other, its in people.items() if other != actor})
        distances += [look.distance(look.excess(one, norms)) for one in found]
        actors += [family(actor)] * len(found)
    labels = [int(actor.bot) for actor in actors]
    weights = weights_for(labels, actors)
    slope, intercept = _calibrated(distances, labels, weights)
    human = np.array(labels) == 0
    rare = np.quantile(np.array(distances)[human], 1 - FALSE_POSITIVES, weights=weights[human], method="inverted_cdf")
    # A flag must be both rare among people and likelier a bot than not.
    flag_at = max(float(rare), -intercept / max(slope, ROUNDING))
    return LookModel(len(people), _norms(people), round(slope, 4), round(intercept, 4), round(flag_at, 4))


def _counted(items: Sequence[Drawn]) -> list[Counter[str]]:
    return [Counter(features([move.decision for move in item.moves])) for item in items]


def _calibrated(raw: Sequence[float], labels: Sequence[int], weights: Numbers) -> tuple[float, float]:
    """Platt's slope and intercept."""
    model = LogisticRegression(C=100, tol=1e-6).fit(np.reshape(raw, (-1, 1)), labels, weights)
    return float(model.coef_[0, 0]), float(model.intercept_[0])


def _norms(people: Stretches) -> dict[str, Norm]:
    weights, norms = [1 / len(found) for found in people.values() for _ in found], {}
    for name in MEASURES:
        counts = [one[name] for found in people.values() for one in found]
        hits, sample = np.average(counts, axis=0, weights=weights)
        share = float(hits / sample) if sample else 0
        values = np.array([look.steadied(count, share) for count in counts])
        mean = float(np.average(values, weights=weights))
        spread = max(LEAST_SPREAD, float(np.average((values - mean) ** 2, weights=weights)) ** 0.5)
        norms[name] = Norm(*(round(one, 4) for one in (share, mean, spread)))
    return norms
