from typing import NamedTuple

from school.bench.marks import SCORES, Mark
from school.papers.models import Paper
from school.papers.sitting import marks_of
from solver.intervals import Figure


class Standing(NamedTuple):
    paper: Paper
    marks: dict[int, Mark]
    loss_bb: Figure
    agreement: Figure
    fallbacks: int


def standing_of(paper: Paper) -> Standing:
    marks = marks_of(paper)
    loss, agreement = (SCORES[name].figure(marks.values()) for name in ("ev_loss", "final_accuracy"))
    return Standing(paper, marks, loss, agreement, sum(mark.fell_back for mark in marks.values()))


def ranked(standings: list[Standing]) -> list[Standing]:
    return sorted(standings, key=lambda one: one.loss_bb.value or 0)
