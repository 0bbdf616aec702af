from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from engine.log.events import How
from engine.rules.betting import Action
from league.games.models import Seated, new_game_id
from league.minds.claims import Claims
from league.minds.mind import Decision
from league.minds.model.trace import ModelCall
from school.bench.summary import Summary


class Run(Seated):
    """One mind on one pack, under one manifest."""

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    recipe = models.JSONField(editable=False)

    pack = models.CharField(max_length=40)
    pack_hash = models.CharField(max_length=64)
    spots = models.PositiveIntegerField()
    samples = models.PositiveSmallIntegerField()
    track = models.CharField(max_length=8, blank=True, help_text="Blank for a mind that reads no prompt.")
    manifest = models.JSONField(editable=False)
    manifest_hash = models.CharField(max_length=64, db_index=True)
    experiment = models.CharField(max_length=64, blank=True, help_text="Shared by the variants of one experiment.")
    whole = models.BooleanField(help_text="It covers the whole pack, so it can be ranked and pass the gate.")
    hidden = models.BooleanField(help_text="Its answers would give away a private pack or a sealed chart.")

    unasked = models.BooleanField(default=False, help_text="A reference row, sat to fill the leaderboard.")
    hosted = models.BooleanField(default=False, help_text="The server's workers sit it.")
    limits = models.JSONField(default=dict, help_text="Concurrency, time and cost. These may change on a resume.")
    started_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(null=True)
    stopped = models.TextField(blank=True, help_text="Why it waits to be resumed, if it does.")
    finished_at = models.DateTimeField(null=True)
    summary_json = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ["-started_at"]
        indexes = [models.Index(fields=["started_at"]), models.Index(fields=["finished_at"])]

    def __str__(self) -> str:
        return f"Run {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("bench-run", args=[self.id])

    @cached_property
    def summary(self) -> Summary:
        return msgspec.json.decode(self.summary_json, type=Summary)


class Said(Struct, frozen=True):
    """What is kept of a decision."""

    action: Action
    thought: str
    how: How
    note: str
    trouble: str
    mix: tuple[tuple[Action, float], ...]
    claims: Claims

    @classmethod
    def of(cls, made: Decision) -> "Said":
        mix = tuple((action, chance) for action, chance in made.mix.items() if chance)
        return cls(made.action, made.thought, made.how, made.note, made.trouble, mix, made.claims)


class Answer(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="answers", db_index=False)
    spot = models.PositiveIntegerField(help_text="Its place in the pack, from 0.")
    sample = models.SmallIntegerField(help_text="From 0. The spot with its suits swapped is -1.")
    said_json = models.TextField()
    calls_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "spot", "sample"], name="one_answer_a_question")]

    def __str__(self) -> str:
        return f"{self.run_id}, spot {self.spot + 1}"

    @cached_property
    def said(self) -> Said:
        return msgspec.json.decode(self.said_json, type=Said)

    @cached_property
    def calls(self) -> list[ModelCall]:
        return msgspec.json.decode(self.calls_json, type=list[ModelCall])
