"""95% intervals, for shares and for means whose observations come in clusters."""

from collections.abc import Iterable
from math import exp, hypot, sqrt
from typing import Self

from msgspec import Struct

Z = 1.959964
LEAST_LOSSES = 5  # Clusters. With fewer, the interval would span orders of magnitude.
UNSEEN = 3  # A sample can miss something that it should hold three of, one time in twenty.


class Figure(Struct, frozen=True):
    """A number with its sample and interval. With too small a sample there is no interval, and with none no number."""

    value: float | None
    sample: int
    low: float | None = None
    high: float | None = None

    @property
    def margin(self) -> float | None:
        return None if self.low is None or self.high is None else (self.high - self.low) / 2

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high

    def times(self, factor: float) -> "Figure":
        value, low, high = (None if end is None else end * factor for end in (self.value, self.low, self.high))
        return Figure(value, self.sample, low, high)


class Sums(Struct, array_like=True):
    """All that a clustered mean needs, in a form that adds up across batches."""

    clusters: int = 0
    count: int = 0
    total: float = 0
    count_squares: int = 0
    total_squares: float = 0
    products: float = 0

    def add(self, total: float, count: int = 1) -> None:
        """One cluster: so many observations, which came to this total."""
        self.clusters += 1
        self.count += count
        self.total += total
        self.count_squares += count * count
        self.total_squares += total * total
        self.products += total * count

    def __iadd__(self, other: "Sums") -> Self:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        return self

    @property
    def stderr(self) -> float | None:
        if self.clusters < 2:
            return None
        mean = self.total / self.count
        surprise = self.total_squares - 2 * mean * self.products + mean * mean * self.count_squares
        return sqrt(max(0, surprise) * self.clusters / (self.clusters - 1)) / self.count

    @property
    def mean(self) -> Figure:
        value = self.total / self.count if self.count else None
        if value is None or (stderr := self.stderr) is None:
            return Figure(value, self.count)
        margin = student(self.clusters - 1) * stderr
        return Figure(value, self.count, value - margin, value + margin)

    @property
    def mean_loss(self) -> Figure:
        """Losses are never negative and a few are huge, so the interval is on their logarithm.

        A sample that lacks the huge ones looks both low and steady, so the upper end makes room for some unseen.
        """
        mean = self.mean
        if mean.value is None or mean.margin is None or self.clusters < LEAST_LOSSES:
            return Figure(mean.value, mean.sample)
        if mean.value <= 1e-9:
            return Figure(mean.value, mean.sample, mean.value, mean.value)
        factor, typical_loss = exp(mean.margin / mean.value), self.total_squares / self.total  # Weighed by size.
        with_unseen = (self.total + UNSEEN * typical_loss) / self.count
        return Figure(mean.value, mean.sample, mean.value / factor, with_unseen * factor)


def clustered(observations: Iterable[tuple[object, float]]) -> Sums:
    """From pairs of a cluster, such as a hand, and a value."""
    clusters: dict[object, list[float]] = {}
    for cluster, value in observations:
        clusters.setdefault(cluster, []).append(value)
    sums = Sums()
    for values in clusters.values():
        sums.add(sum(values), len(values))
    return sums


def difference(first: Figure, second: Figure, independent: bool = True) -> Figure:
    """Of two means. Where they may be related, the margins add, which is safe at any correlation."""
    sample = min(first.sample, second.sample)
    if first.value is None or second.value is None:
        return Figure(None, sample)
    gap = first.value - second.value
    if first.low is None or first.high is None or second.low is None or second.high is None:
        return Figure(gap, sample)
    # An interval may be lopsided, so each end of the gap comes from the two ends that push it that way.
    below, above = (
        (first.value - first.low, second.high - second.value),
        (first.high - first.value, second.value - second.low),
    )
    down, up = (hypot(*arms) if independent else sum(arms) for arms in (below, above))
    return Figure(gap, sample, gap - down, gap + up)


def wilson(count: float, sample: int) -> tuple[float, float]:
    middle, spread = count + Z**2 / 2, Z * sqrt(max(0, count * (sample - count)) / sample + Z**2 / 4)
    return max(0, (middle - spread) / (sample + Z**2)), min(1, (middle + spread) / (sample + Z**2))


def share(outcomes: Iterable[float]) -> Figure:
    """How often something held, with Wilson's interval."""
    seen = list(outcomes)
    return Figure(sum(seen) / len(seen), len(seen), *wilson(sum(seen), len(seen))) if seen else Figure(None, 0)


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: exact up to four degrees of freedom, then Fisher's expansion."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z + 2.37227 / freedom + 2.8225 / freedom**2 + 2.55585 / freedom**3
