"""A line's figures, set beside the control's."""

from msgspec import Struct

from school.credentials.models import Line
from solver.intervals import Figure, Sums, difference

LEAST_SAMPLE = 30  # Below this, a few large pots can hide outside any interval.


class Versus(Struct):
    difference: Figure
    verdict: str  # "better", "worse", or "" when the interval does not exclude zero.


class Situation(Struct):
    name: str
    loss_bb: Figure
    total_bb: float
    played: list[float]  # Its shares of folds, checks or calls, and raises.
    book: list[float]  # The Book's, in the same spots with the same cards.
    decisions: int


class Credential(Struct):
    id: str
    name: str
    label: str
    prompt_version: str
    control: bool
    decisions: int
    fallbacks: int
    figures: dict[str, Figure]
    against_control: dict[str, Versus]
    situations: list[Situation]  # The costliest first.


# Each figure's title, its totals, and whether it is winnings rather than a loss.
FIGURES = {
    "adjusted_bb_per_100": ("Luck-adjusted bb/100", "adjusted", True),
    "raw_bb_per_100": ("Raw bb/100", "raw", True),
    "preflop_loss_bb": ("EV lost before the flop", "loss:preflop", False),
    "postflop_loss_bb": ("EV lost after the flop", "loss:postflop", False),
}


def control_line() -> Line | None:
    return max(Line.objects.filter(control=True).defer("ranges_json"), key=_hands, default=None)


def standings() -> list[tuple[Line, Credential]]:
    lines, control = [line for line in Line.objects.defer("ranges_json") if _hands(line)], control_line()
    lines.sort(key=lambda line: (_hands(line) < LEAST_SAMPLE, -(_sums(line, "adjusted").mean.value or 0)))
    return [(line, credential(line, control)) for line in lines]


def credential(line: Line, control: Line | None) -> Credential:
    figures, (decisions, fallbacks) = _figures(line), map(round, line.totals.get("counts", (0, 0)))
    beside = _figures(control) if control and control != line else {}
    against = {name: _versus(figures[name], other, FIGURES[name][2]) for name, other in beside.items()}
    situations = [_situation(line, key.removeprefix("mix:")) for key in line.totals if key.startswith("mix:")]
    situations = sorted((one for one in situations if one.decisions), key=lambda one: -one.total_bb)
    return Credential(
        line.id,
        line.name,
        line.label,
        line.prompt_version,
        line.control,
        decisions,
        fallbacks,
        figures,
        against,
        situations,
    )


def _figures(line: Line) -> dict[str, Figure]:
    return {
        name: _sums(line, key).mean.times(100) if is_winnings else _sums(line, key).mean_loss
        for name, (_, key, is_winnings) in FIGURES.items()
    }


def _versus(own: Figure, control: Figure, is_winnings: bool) -> Versus:
    # What one wins the other may have lost, at the same table.
    gap = difference(own, control, independent=not is_winnings)
    if not gap.excludes_zero or gap.sample < LEAST_SAMPLE:
        return Versus(gap, "")
    return Versus(gap, "better" if ((gap.value or 0) > 0) == is_winnings else "worse")


def _situation(line: Line, name: str) -> Situation:
    sums, mix = _sums(line, f"loss:{name}"), line.totals[f"mix:{name}"]
    decisions = round(sum(mix[:3]))
    shares = [count / max(1, decisions) for count in mix]
    return Situation(name, sums.mean_loss, sums.total, shares[:3], shares[3:], decisions)


def _hands(line: Line) -> int:
    return _sums(line, "raw").count


def _sums(line: Line, name: str) -> Sums:
    clusters, count, total, count_squares, *squares = line.totals.get(name, [0] * 6)
    return Sums(round(clusters), round(count), total, round(count_squares), *squares)
