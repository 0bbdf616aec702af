from typing import Any, Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from engine.errors import InputError
from house.integrity.contract import Item, dataset_hash

ACCOUNT = "detector:"
FORMAT_VERSION = 1


class Consent(models.Model):
    """An owner's agreement to the integrity desk's wording. Withdrawing ends it, and agreeing again makes another."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="consents")
    wording = models.TextField()
    given_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner"], condition=Q(withdrawn_at=None), name="one_consent")]

    def __str__(self) -> str:
        return f"Consent {self.id}"


class Import(models.Model):
    """The decisions of a PHH file, without its cards or amounts."""

    version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    digest = models.CharField(max_length=20, unique=True)
    credit = models.TextField(help_text="Published with every window and corpus that uses it.")
    consent = models.TextField(help_text="On what ground its people's play may be used.")
    hands = models.PositiveIntegerField()
    pool_json = models.TextField(editable=False)
    imported_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import {self.id}"


class WindowQuerySet(models.QuerySet["Window"]):
    def standing(self) -> Self:
        return self.filter(erased_at=None)

    def erase(self) -> None:
        """The one change that a window allows. Its hash stays, as do the rankings that were made from it."""
        self.standing().update(erased_at=timezone.now(), items_json="", labels=[], actors=[])


class Window(models.Model):
    """Items that never change: a live window, whose labels are secret, or a corpus, whose labels are published."""

    version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    name = models.CharField(max_length=40, unique=True)
    use = models.CharField(max_length=8)
    dataset_hash = models.CharField(max_length=64)
    size = models.PositiveIntegerField()
    gates = models.JSONField()
    credits = models.JSONField()
    built_at = models.DateTimeField(default=timezone.now)
    erased_at = models.DateTimeField(null=True, help_text="Somebody in it withdrew.")

    items_json = models.TextField(editable=False)
    labels = models.JSONField(editable=False)
    actors = models.JSONField(editable=False, help_text="For each item, a number that means nothing outside it.")
    spent = models.JSONField(editable=False, help_text="Its decisions' keys, sorted.")
    consents = models.ManyToManyField(Consent, editable=False, related_name="windows")
    imports = models.ManyToManyField(Import, editable=False, related_name="windows")

    objects = WindowQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def save(self, *arguments: Any, **options: Any) -> None:
        if not self._state.adding:
            raise InputError(f"{self} cannot be changed.")
        super().save(*arguments, **options)

    @property
    def status(self) -> str:
        return "stable" if all(gate["passed"] for gate in self.gates) else "preview"

    def items(self) -> list[Item]:
        if self.erased_at:
            raise InputError(f"{self} was erased when somebody in it withdrew.")
        items = msgspec.json.decode(self.items_json, type=list[Item])
        if dataset_hash(items) != self.dataset_hash:
            raise InputError(f"{self} has been altered: its items no longer have its hash.")
        return items


@receiver(pre_delete, sender=Consent)
def erase_what_rested_on(instance: Consent, **_: Any) -> None:
    """An account that is deleted can no longer withdraw, so deleting it does."""
    Window.objects.filter(consents=instance).erase()


class Detector(models.Model):
    name = models.CharField(max_length=40, unique=True)
    url = models.CharField(max_length=500, help_text="Each window is posted here. Only staff see it.")
    active = models.BooleanField(default=True)
    registered_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def account(self) -> str:
        return f"{ACCOUNT}{self.id}"


class Evaluation(models.Model):
    """A window is put to the detectors once, since each ranking tells a little about its labels."""

    window = models.OneToOneField(Window, models.PROTECT)
    prize = models.PositiveIntegerField()
    deadline_s = models.FloatField()
    opened_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    void = models.TextField(blank=True, help_text="Why nothing was scored, if nothing was.")
    winner = models.ForeignKey(Detector, models.PROTECT, null=True, related_name="wins")

    def __str__(self) -> str:
        return f"Evaluation {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("evaluation", args=[self.id])


class Answer(models.Model):
    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="answers")
    detector = models.ForeignKey(Detector, models.PROTECT, related_name="answers")
    model_version = models.CharField(max_length=60, blank=True)
    fault = models.TextField(blank=True, help_text="Why it scores nothing, in our words.")
    took_ms = models.PositiveIntegerField()
    reward = models.FloatField()
    score = models.JSONField()
    curves = models.JSONField()

    class Meta:
        ordering = ["-reward", "detector_id"]
        constraints = [models.UniqueConstraint(fields=["evaluation", "detector"], name="one_answer_a_detector")]

    def __str__(self) -> str:
        return f"Answer {self.id}"


class Look(models.Model):
    """The latest longer look at an account's play as a person. For staff only."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="look")
    hands = models.PositiveIntegerField(help_text="How many its tables had finished.")
    model_name = models.CharField(max_length=40)
    risk = models.FloatField(null=True)
    report = models.JSONField()
    taken_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.owner)

    def get_absolute_url(self) -> str:
        return reverse("look", args=[self.owner_id])


class Finding(models.Model):
    """What a member of staff decided. The latest stands."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="findings")
    automated = models.BooleanField()
    reason = models.TextField(max_length=1000)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return "Automated" if self.automated else "A person"
