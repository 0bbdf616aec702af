"""Orders and state are rows, so that any process can give the one and read the other."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from house.tournaments.models import Tournament
from league.games.models import Game

KINDS = {
    "sit-n-go": "Sit-n-go",
    "cash": "Cash game",
    "champions": "Tournament of Champions",
    "final": "The final",
    "classroom": "Classroom Hour",
}
STARTING, ON_AIR, STOPPING, OVER, FAILED = "starting", "on air", "stopping", "over", "failed"
LEASE = timedelta(seconds=15)


class Channel(models.Model):
    """The one row. What the control room last wrote counts only while its lease does."""

    dark = models.BooleanField(default=False, help_text="No show may start.")
    restart = models.BooleanField(default=False, help_text="The relay is to hang up and call again.")

    holder = models.CharField(max_length=32, blank=True, help_text="The control room that has the lease.")
    leased_until = models.DateTimeField(null=True)
    site = models.CharField(max_length=200, blank=True, help_text="Where its server listens.")
    target = models.CharField(max_length=300, blank=True, help_text="A name or a host. Never a key.")
    connected_at = models.DateTimeField(null=True)
    source = models.CharField(max_length=8, blank=True)
    clip = models.TextField(blank=True)
    alarm = models.TextField(blank=True)
    drops = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return "The channel"

    @classmethod
    def get(cls) -> Self:
        return cls.objects.filter(id=1).first() or cls.objects.get_or_create(id=1)[0]

    @property
    def staffed(self) -> bool:
        return bool(self.leased_until and self.leased_until > timezone.now())


class Show(models.Model):
    kind = models.CharField(max_length=16, choices=KINDS)
    once = models.CharField(max_length=200, null=True, blank=True, unique=True)  # Asked for twice, it starts once.
    camera = models.CharField(max_length=8, blank=True, help_text="obs or headless; blank leaves it to the settings.")
    uplink_kbps = models.FloatField(default=0, help_text="Stated for this show, or measured.")
    measure = models.BooleanField(default=False)
    until = models.DateTimeField(null=True)

    state = models.CharField(max_length=8, default=STARTING)
    is_open = models.BooleanField(default=True)
    steps = models.JSONField(default=list)
    trouble = models.TextField(blank=True)
    held_scene = models.CharField(max_length=32, blank=True, help_text="Staff chose it, so the director keeps to it.")
    encore = models.BooleanField(default=False, help_text="The site's own sit-n-gos gave way to it, and return.")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="shows")
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="shows")

    asked_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, help_text="When it went on air.")
    heard_at = models.DateTimeField(default=timezone.now, help_text="When a control room last had it in hand.")
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["is_open"], condition=Q(is_open=True), name="one_open_show")]

    def __str__(self) -> str:
        return KINDS[self.kind]

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.id])
