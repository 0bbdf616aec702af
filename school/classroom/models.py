from functools import cached_property
from typing import Literal

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from engine.log.events import Verdict
from league.games.models import Hand
from school.facts.script import Script


class Voice(Struct, frozen=True):
    pro: str
    name: str
    colour: str
    emblem: str
    script: Script
    facts: list[str]


class Plate(Struct, frozen=True):
    """A 13x13 grid as it was drawn that night: each cell's height and colour stops."""

    title: str
    basis: str
    cells: list[tuple[int, str]]
    key: list[tuple[str, str]]
    marked: str = ""  # The hand that was held.


class Content(Struct, frozen=True):
    version: Literal[1]
    situation: str
    culprit: str
    loss_bb: float
    verdict: Verdict
    teacher: Voice
    record: str  # What earned the teacher the class.
    cases: list[Voice]
    plates: list[Plate]


class Lesson(models.Model):
    day = models.DateField(unique=True, help_text="The UTC day whose play it is from.")
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    decision = models.PositiveSmallIntegerField(help_text="Which of the hand's actions, from 0.")
    content_json = models.TextField()

    class Meta:
        ordering = ["-day"]

    def __str__(self) -> str:
        return f"The lesson of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.day])

    @cached_property
    def content(self) -> Content:
        return msgspec.json.decode(self.content_json, type=Content)


class File(models.Model):
    """What the analyst makes of a pro."""

    pro = models.TextField(unique=True)
    text = models.TextField()
    credit = models.TextField()
    facts = models.JSONField()
    written_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The file on {self.pro}"
