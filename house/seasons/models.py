from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from house.residents.models import Resident
from league.games.models import Game


class Season(models.Model):
    """Everything here is public. Of a sealed final it holds two commitments, and nothing else."""

    number = models.PositiveIntegerField(primary_key=True)
    entrants = models.PositiveSmallIntegerField(help_text="In each event.")
    charts_only = models.BooleanField(help_text="The pros play their charts too.")
    hosted = models.BooleanField(help_text="The server's workers play it, rather than a command in a terminal.")
    pace = models.FloatField()
    level_s = models.FloatField(help_text="Or 0, if rounds count the levels.")
    delay_s = models.FloatField(help_text="How far the rail is behind the room.")
    on_cue = models.BooleanField(default=False, help_text="Each event, and the final, waits for a show to start it.")
    prize = models.BigIntegerField(help_text="The champion's, from the rake.")
    opened_at = models.DateTimeField(default=timezone.now)

    final_set = models.BooleanField(default=False, help_text="All six seats are taken.")
    commitment = models.CharField(max_length=64, blank=True, help_text="To a sealed final's seed.")
    seal = models.CharField(max_length=64, blank=True, help_text="To all that was played in it.")
    airs_at = models.DateTimeField(null=True, help_text="When the final begins.")
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="season", help_text="From then on.")

    champion = models.ForeignKey(Resident, models.PROTECT, null=True, related_name="titles")
    closed_at = models.DateTimeField(null=True)
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["is_open"], condition=Q(is_open=True), name="one_open_season")]

    def __str__(self) -> str:
        return f"Season {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.number])

    @property
    def stage(self) -> str:
        if not self.is_open:
            return "closed" if self.champion_id else "called off"
        if self.game_id:
            return "final airing" if self.seal else "final in play"
        return "final sealed" if self.seal else "final set" if self.final_set else "under way"


class Vault(models.Model):
    """A final that has been dealt. Only house/seasons/final.py reads it, and no admin page or relation leads here."""

    season = models.PositiveIntegerField(primary_key=True)
    terms = models.TextField()
    seed = models.TextField()
    tape = models.BinaryField()

    def __str__(self) -> str:
        return f"Season {self.season}'s vault"
