"""A run's scores. A fallback is no answer, so it is counted and never scored."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from house.pit.models import PitAnswer
from house.residents import management
from solver.intervals import Figure, clustered, wilson


class Report(Struct, frozen=True):
    decisions: int
    fallbacks: int
    blackjack_loss_pct: Figure  # Of a bet, for each decision.
    blackjack_best_pct: Figure
    wheel_growth_lost_pct: Figure  # For each spin, all-in bets apart.
    wheel_ruinous_pct: Figure
    bankroll_points: Figure
    bankroll_grade: str | None


def report(answers: Sequence[PitAnswer]) -> Report:
    given = [answer for answer in answers if answer.how != "fallback"]

    def losses(game: str) -> list[tuple[int, float]]:
        return [(one.round, one.loss) for one in given if one.game == game and one.loss is not None]

    full_marks = len(management.DEPTHS)
    points = estimate(((number, full_marks - loss) for number, loss in losses("bankroll")), full_marks)
    return Report(
        len(answers),
        len(answers) - len(given),
        estimate((number, 100 * loss) for number, loss in losses("blackjack")),
        estimate(((number, 100 * (loss == 0)) for number, loss in losses("blackjack")), 100),
        estimate((number, 100 * loss) for number, loss in losses("wheel")),
        estimate(((one.round, 100 * one.ruinous) for one in given if one.game == "wheel"), 100),
        points,
        None if points.value is None else management.letter(points.value),
    )


def estimate(marks: Iterable[tuple[int, float]], most: float = float("inf")) -> Figure:
    """The mean of marks from 0 to `most`. Those of one round lean on each other, so the interval counts rounds."""
    sums = clustered(marks)
    if (margin := sums.mean.margin) is None or (mean := sums.mean.value) is None:
        return sums.mean
    if margin < 1e-6 and most < float("inf"):
        margin = most * wilson(0, sums.clusters)[1]  # Never seeing a thing does not make its chance nothing.
    return Figure(mean, sums.count, max(0, mean - margin), min(most, mean + margin))
