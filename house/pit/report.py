"""A run's scores. A fallback is no answer, so it is counted and never scored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from house.pit.models import PitAnswer
from house.residents import management


class Estimate(Struct, frozen=True):
    mean: float
    interval: tuple[float, float] | None  # Of 95%. One round gives none.
    sample: int


class Report(Struct, frozen=True):
    decisions: int
    fallbacks: int
    blackjack_loss_pct: Estimate | None  # Of a bet, for each decision.
    blackjack_best_pct: Estimate | None
    wheel_growth_lost_pct: Estimate | None  # For each spin, all-in bets apart.
    wheel_ruinous_pct: Estimate | None
    bankroll_points: Estimate | None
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
        management.letter(points.mean) if points else None,
    )


def estimate(marks: Iterable[tuple[int, float]], most: float = float("inf")) -> Estimate | None:
    """The mean of marks from 0 to `most`. Those of one round lean on each other, so the interval counts rounds."""
    rounds = defaultdict(list)
    for number, mark in marks:
        rounds[number].append(mark)
    if not rounds:
        return None
    sample, freedom = sum(map(len, rounds.values())), len(rounds) - 1
    mean = sum(map(sum, rounds.values())) / sample
    if not freedom:
        return Estimate(mean, None, sample)
    spread = sum((sum(own) - mean * len(own)) ** 2 for own in rounds.values()) * len(rounds) / freedom
    student = 1.96 + 2.4 / freedom + 3 / freedom**2 + 5.4 / freedom**3  # Within 2% of Student's t.
    margin = student * spread**0.5 / sample
    if not margin and most < float("inf"):
        margin = most * (1 - 0.025 ** (1 / len(rounds)))  # Never seeing a thing does not make its chance nothing.
    return Estimate(mean, (max(0, mean - margin), min(most, mean + margin)), sample)
