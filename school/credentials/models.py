from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse

from league.games.models import Game, Seated

Totals = dict[str, list[float]]  # Named vectors, so that a sheet can be added to a line, or taken off it again.


class Line(Seated):
    """One mind, for as long as its model, prompt and chart stay the same."""

    id = models.CharField(primary_key=True, max_length=16)
    prompt_version = models.CharField(max_length=40, blank=True)
    control = models.BooleanField()
    since = models.DateTimeField()
    totals_json = models.TextField(default="{}")
    ranges_json = models.TextField(default="{}")

    def __str__(self) -> str:
        return f"{self.name} ({self.label})"

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.id])

    @cached_property
    def totals(self) -> Totals:
        return msgspec.json.decode(self.totals_json, type=Totals)

    @cached_property
    def ranges(self) -> Totals:
        return msgspec.json.decode(self.ranges_json, type=Totals)


class Sheet(models.Model):
    """What one block of a game's hands has added to each line. It is tallied again when it gains hands or grades."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    block = models.PositiveIntegerField()
    hands = models.PositiveIntegerField()
    grades = models.PositiveIntegerField()
    through = models.PositiveBigIntegerField(default=0, help_text="Its game's aired events plus grades, if it has all.")
    lines_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "block"], name="one_sheet_a_block")]
        indexes = [models.Index(fields=["game", "through"], name="tallied_through")]

    def __str__(self) -> str:
        return f"{self.game_id}, block {self.block}"


class Night(models.Model):
    """A single row: when the tally last ran. Whoever writes lines locks it."""

    tallied_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Tallied at {self.tallied_at}"
