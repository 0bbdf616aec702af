from typing import Self

from django.db import models

from broadcast.station import grid
from engine.errors import read_text


class Station(models.Model):
    """There is at most one. The grid is kept here so that every process has it, and only once it has been checked."""

    on = models.BooleanField(default=False)
    grid_text = models.TextField(blank=True, help_text="Empty for the station's own.")

    def __str__(self) -> str:
        return "The station"

    @classmethod
    def get(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @property
    def text(self) -> str:
        return self.grid_text or read_text(grid.DEFAULT, most_mb=1)

    @property
    def grid(self) -> grid.Grid:
        return grid.parse(self.text)


class Line(models.Model):
    """What a model wrote from some facts. When a listing's facts change, nothing leads here any more."""

    facts_hash = models.CharField(primary_key=True, max_length=64)
    text = models.TextField(blank=True, help_text="Empty while the model writes, and if it failed.")
    model = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.text
