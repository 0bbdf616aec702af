"""A ranking's rows and its two plots. Both are drawn on a square of 100, with y pointing down."""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from house.integrity.models import Answer
from league.minds.lineup import GUEST_COLOURS

PLOTTED = 5
COLOURS = ("var(--accent)", *GUEST_COLOURS[::2])
PARTS = {"average_precision_skill": 0.5, "recall_at_fpr_05": 0.3, "brier_skill": 0.2}


class Row(NamedTuple):
    answer: Answer
    colour: str  # Empty for one that is not plotted.
    parts: list[float]  # What each adds to the reward, in percent of the best reward.
    steps: str
    dots: list[tuple[float, float, int]]


def rows(answers: Iterable[Answer]) -> list[Row]:
    ranked = sorted(answers, key=lambda answer: bool(answer.fault))
    top = max((answer.reward for answer in ranked), default=0) or 1
    return [
        Row(
            answer,
            "" if answer.fault or place >= PLOTTED else colour,
            [round(100 * weight * answer.score[name] / top, 2) for name, weight in PARTS.items()],
            _steps(answer.curves["precision_recall"]),
            [(*_at(said, was), items) for said, was, items in answer.curves["calibration"]],
        )
        for place, (answer, colour) in enumerate(zip(ranked, cycle(COLOURS)))
    ]


def _steps(curve: list[tuple[float, float]]) -> str:
    """Each precision holds over the recall that it gained, as average precision counts it."""
    starts = [0, *(recall for recall, _ in curve)]
    corners = (_at(x, y) for start, (end, y) in zip(starts, curve, strict=False) for x in (start, end))
    return " ".join(f"{x},{y}" for x, y in corners)


def _at(x: float, y: float) -> tuple[float, float]:
    return round(100 * x, 1), round(100 * (1 - y), 1)
