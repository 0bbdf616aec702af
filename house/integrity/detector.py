"""Our detector. Each decision adds its own log odds, so that answering takes numpy alone."""

from collections.abc import Iterable, Sequence

import numpy as np

from house.integrity.contract import Decision, Request, Response
from house.integrity.scoring import Numbers
from house.integrity.stored import DetectorModel, Model


def answer(request: Request, model: Model) -> Response:
    scores = risks((item.decisions for item in request.items), model.detector).round(6)
    return Response(scores.tolist(), (scores >= 0.5).tolist(), model.name)


def risks(items: Iterable[Sequence[Decision]], model: DetectorModel) -> Numbers:
    odds = [sum(model.weights.get(feature, 0) for feature in features(decisions)) for decisions in items]
    return logistic(np.array(odds) + model.intercept)


def features(decisions: Sequence[Decision]) -> list[str]:
    """Each choice, told coarsely and then finely, so that a rare one borrows from those like it."""
    found = []
    for one in decisions:
        stage = "preflop" if one.phase == "preflop" else "postflop"
        choice = f"{one.pressure} {one.action_type}"
        sized = choice if one.size_bucket == "not_applicable" else f"{choice} {one.size_bucket}"
        found += [f"{stage} {choice}", f"{stage} {one.size_bucket}"]
        found.append(f"preflop {one.position_group} {sized}" if stage == "preflop" else f"{one.phase} {sized}")
    return found


def logistic(odds: Numbers) -> Numbers:
    chances: Numbers = (1 + np.tanh(odds / 2)) / 2
    return chances
