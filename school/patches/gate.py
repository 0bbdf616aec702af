"""The gate: enough agreement with the Book on a fixed set of spots, and no hard fail."""

from django.conf import settings
from msgspec import Struct

from engine.errors import InputError
from school import words
from school.bench.marks import SCORES, Mark
from school.papers.models import Paper
from school.papers.sitting import marks_of
from school.papers.syllabus import GATE_SPOTS, holds_the_nuts, syllabus
from solver.intervals import Figure, clustered

LEAST_AGREEMENT, RUINOUS_BB, LEAST_SPOTS = 0.8, 20, 10
AGREEMENT, LOSS = SCORES["final_accuracy"], SCORES["ev_loss"]  # To both, a fallback is the worst answer there is.


class HardFail(Struct, frozen=True):
    spot: int  # Its place in the pack, from 1.
    fault: str
    detail: str


class Change(Struct, frozen=True):
    """With the change, less without it, spot by spot."""

    agreement: Figure
    loss_bb: Figure
    agreement_before: float

    @property
    def moved_nothing(self) -> bool:
        return not any(one.value or one.high for one in (self.agreement, self.loss_bb))


class Result(Struct, frozen=True):
    accepted: bool
    agreement: float
    agreement_ci: tuple[float | None, float | None]
    hard_fails: list[HardFail]
    spots: int
    fallbacks: int
    loss_bb: Figure
    change: Change | None = None


def gate_spots() -> list[int]:
    if settings.LEAGUE_GATE_SPOTS < LEAST_SPOTS:
        raise InputError(f"LEAGUE_GATE_SPOTS must be from {LEAST_SPOTS} to {GATE_SPOTS}.")
    return syllabus().gate[: settings.LEAGUE_GATE_SPOTS]


def judge(paper: Paper, before: Paper | None = None) -> Result:
    marks = marks_of(paper)
    agreement = AGREEMENT.figure(marks.values())
    fails = [HardFail(index + 1, fault, _told(mark)) for index, mark in marks.items() if (fault := _fault(mark))]
    share = round(agreement.value or 0, 4)
    return Result(
        accepted=share >= LEAST_AGREEMENT and not fails,
        agreement=share,
        agreement_ci=(agreement.low, agreement.high),
        hard_fails=fails,
        spots=len(marks),
        fallbacks=sum(mark.fell_back for mark in marks.values()),
        loss_bb=LOSS.figure(marks.values()),
        change=_change(marks, marks_of(before)) if before else None,
    )


def _fault(mark: Mark) -> str:
    if SCORES["legality"].of(mark) == 0:
        return "an illegal action"
    if mark.fell_back:
        return ""
    if mark.likeliest.verb == "fold" and holds_the_nuts(mark.spot.observation):
        return "folding the nuts"
    return f"giving up {RUINOUS_BB} bb or more" if mark.loss >= RUINOUS_BB else ""


def _told(mark: Mark) -> str:
    seen = mark.spot.observation
    told = f"With {words.holding(seen)}, {words.price(seen)}, the play was to {words.move(mark.likeliest, seen)}."
    return told + f" The table's note: {mark.said.note}." * bool(mark.said.note)


def _change(after: dict[int, Mark], before: dict[int, Mark]) -> Change:
    agreement, loss = (
        clustered((mark.spot.hand, (score.of(mark) or 0) - (score.of(before[at]) or 0)) for at, mark in after.items())
        for score in (AGREEMENT, LOSS)
    )
    return Change(agreement.mean, loss.mean, AGREEMENT.figure(before.values()).value or 0)
