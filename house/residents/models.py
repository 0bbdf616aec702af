from functools import lru_cache

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse

from engine.charts.chart import parse_chart
from engine.charts.folio import Folio, folio
from engine.charts.styles import Style, styled
from engine.log.events import Player
from house.residents.habits import Habits, read_habits

ACCOUNT = "resident:"


class Resident(models.Model):
    name = models.CharField(max_length=40)
    colour = models.CharField(max_length=7)
    emblem = models.CharField(max_length=16, default="spark")
    origin = models.CharField(max_length=16, choices=[(word, word) for word in ("pro", "field", "challenger")])
    cast_key = models.TextField(blank=True, help_text="A pro's key in the cast file.")
    chart = models.TextField(blank=True, editable=False, help_text="The text of a chart, or else")
    style = models.TextField(blank=True, editable=False, help_text="the style that one is made from.")
    sealed = models.BooleanField(default=False, help_text="Its chart is not published, so its cards are withheld.")
    habits = models.TextField()
    arrived = models.PositiveIntegerField(help_text="The hour, on the House's clock.")
    departed = models.PositiveIntegerField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cast_key"], condition=Q(origin="pro"), name="one_of_each_pro")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("resident", args=[self.id])

    @property
    def account(self) -> str:
        return account_of(self.id)

    @property
    def rules(self) -> Habits:
        return read_habits(self.habits)

    @property
    def plays(self) -> str:
        """Its chart, in a few words that give nothing sealed away."""
        if self.style:
            return str(msgspec.json.decode(self.style, type=Style))
        return "A sealed chart" if self.sealed else "Its own chart"

    @property
    def player(self) -> Player:
        return Player(self.name, self.colour, self.emblem, "chart", self.plays)


def account_of(resident_id: int) -> str:
    return f"{ACCOUNT}{resident_id}"


@lru_cache(maxsize=640)
def folio_of(chart: str, style: str) -> Folio:
    return styled(msgspec.json.decode(style, type=Style)) if style else folio(parse_chart(chart).cells)
