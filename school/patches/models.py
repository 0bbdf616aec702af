from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.games.models import Game
from league.personas.models import Persona
from school.papers.models import Paper
from school.patches.gate import Result


class State(models.TextChoices):
    VOID = "void", "No usable proposal"
    PROPOSED = "proposed", "At the gate"
    FAILED = "failed", "Stopped by the gate"
    WAITING = "waiting", "Waiting for approval"
    APPROVED = "approved", "Approved"
    REJECTED = "rejected", "Rejected"
    STALE = "stale", "Overtaken by a newer persona"


class PatchNote(models.Model):
    pro = models.TextField()
    name = models.CharField(max_length=80)
    game = models.ForeignKey(Game, models.PROTECT, related_name="patch_notes")
    base = models.ForeignKey(Persona, models.PROTECT, related_name="+", help_text="The persona that it would change.")
    model = models.TextField()
    state = models.CharField(max_length=8, choices=State)
    trouble = models.TextField(blank=True, help_text="Why the proposal is void, or its review is withheld.")

    review = models.TextField(blank=True)
    hands = models.JSONField(default=list, help_text="The numbers of the hands that it cites.")
    removed = models.TextField(blank=True)
    added = models.TextField(blank=True)
    text = models.TextField(blank=True, help_text="The whole persona, with the change.")
    calls_json = models.TextField(default="[]", editable=False)

    before = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    after = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    result_json = models.TextField(blank=True, editable=False)

    proposed_at = models.DateTimeField(default=timezone.now)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    became = models.OneToOneField(Persona, models.PROTECT, null=True, related_name="note")

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["game", "pro"], name="one_patch_note_a_game")]

    def __str__(self) -> str:
        return f"{self.name}'s patch note {self.id}"

    def get_absolute_url(self) -> str:
        return f"{reverse('pupil', args=[self.pro])}#note-{self.id}"

    @cached_property
    def result(self) -> Result | None:
        return msgspec.json.decode(self.result_json, type=Result) if self.result_json else None
