from functools import cached_property
from typing import Literal

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from league.games.models import Game, new_game_id


class Winnings(Struct):
    """The first mind's."""

    bb_per_100: float
    stderr: float | None
    ci: tuple[float, float] | None


class Side(Struct):
    name: str
    label: str
    strategy: Literal["known", "mixes known", "unknown"]
    decisions: int
    fallbacks: int


class Outcome(Struct):
    version: Literal[1]
    match: str
    games: tuple[str, str]
    hands: int
    minds: tuple[Side, Side]
    raw: Winnings  # Each hand alone.
    duplicate: Winnings | None  # Each deal's two hands together, if the games shared their deals.
    adjusted: Winnings
    saving: float | None  # How many times more hands `raw` would need for the interval of `adjusted`.
    winner: str | None  # Named only if that interval excludes zero, over enough deals.
    curve: list[tuple[int, float, float, float]]  # After so many hands: big blinds won raw, adjusted, and its margin.

    @property
    def estimates(self) -> dict[str, Winnings]:
        titled = {"Raw": self.raw, "Duplicate": self.duplicate, "Luck removed": self.adjusted}
        return {title: won for title, won in titled.items() if won}

    @property
    def simulated(self) -> bool:
        """With both strategies known nothing is left to observe, so `adjusted` is worked out from them alone."""
        return all(side.strategy == "known" for side in self.minds)


class Match(models.Model):
    """Two ordinary games with the seats swapped. Each has its own memory."""

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    first = models.OneToOneField(Game, models.CASCADE, related_name="+")
    second = models.OneToOneField(Game, models.CASCADE, related_name="+")
    title = models.CharField(max_length=200)
    started_at = models.DateTimeField(default=timezone.now)
    outcome_json = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ["-started_at"]
        indexes = [
            models.Index(fields=["started_at"]),
            models.Index(fields=["first"], condition=models.Q(outcome_json=""), name="unsettled_matches"),
        ]
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def shares_deals(self) -> bool:
        return self.first.master_seed == self.second.master_seed

    @cached_property
    def outcome(self) -> Outcome | None:
        return msgspec.json.decode(self.outcome_json, type=Outcome) if self.outcome_json else None
