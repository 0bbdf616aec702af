from typing import Self

from django.db import models

from broadcast.station import grid
from broadcast.tape.models import Video
from engine.files import read_text


class Station(models.Model):
    """There is at most one. The grid is kept here so that every process has it, and only once it has been checked."""

    on_since = models.DateTimeField(null=True, help_text="Empty while it is off.")
    grid_text = models.TextField(blank=True, help_text="Empty for the station's own.")
    booked_from = models.CharField(max_length=64, blank=True, help_text="A hash of the grid and masters last booked.")
    trouble = models.TextField(blank=True, help_text="The last thing that it could not do. For staff only.")

    def __str__(self) -> str:
        return "The station"

    @classmethod
    def get(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @classmethod
    def change(cls, **values: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=values)

    @property
    def on(self) -> bool:
        return self.on_since is not None

    @property
    def text(self) -> str:
        return self.grid_text or read_text(grid.DEFAULT, most_mb=1)

    @property
    def grid(self) -> grid.Grid:
        return grid.parse(self.text)


class Rerun(models.Model):
    """A master booked for a time. A restarted station reads from this what to play, and how far in."""

    video = models.ForeignKey(Video, models.CASCADE, related_name="reruns")
    start = models.DateTimeField(unique=True)
    end = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["start"]

    def __str__(self) -> str:
        return f"{self.video} at {self.start:%Y-%m-%d %H:%M} UTC"


class Line(models.Model):
    """What a model wrote from some facts. When a listing's facts change, nothing leads here any more."""

    facts_hash = models.CharField(primary_key=True, max_length=64)
    text = models.TextField(blank=True, help_text="Empty while the model writes, and if it failed.")
    model = models.TextField(blank=True)
    asked_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.text
