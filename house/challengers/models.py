from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine.log.events import Player
from house.residents.models import Resident
from league.minds.kinds import Entrant

STATES = {
    "grading": "On the bench",
    "refused": "Missed the pass mark",
    "seated": "Sealed and playing",
    "published": "Published",
}


class Challenger(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="challengers")
    name = models.CharField(max_length=40, unique=True)
    colour = models.CharField(max_length=7)
    chart = models.TextField(editable=False)
    salt = models.CharField(max_length=64, editable=False)
    seal = models.CharField(max_length=64)
    state = models.CharField(max_length=16, choices=STATES, default="grading", db_index=True)
    entered_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(null=True, help_text="A worker is grading it.")
    grade = models.JSONField(null=True)
    resident = models.OneToOneField(Resident, models.PROTECT, null=True, related_name="challenger")

    emblem = "spark"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("challenger", args=[self.id])

    @property
    def entrant(self) -> Entrant:
        """A plain chart: a challenger tunes ranges, and gets none of the Engine's layers."""
        player = Player(self.name, self.colour, self.emblem, "chart", f"A challenger's chart, seal {self.seal[:12]}")
        return Entrant(player, {"chart": self.chart}, sealed=self.state != "published")
