from typing import Self

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.db import models
from django.utils import timezone

from league.cipher import cipher
from league.minds.mind import CannotPlayError
from league.minds.model.endpoint import Endpoint

STATES = {
    "pending": "Waiting for staff to approve its endpoint",
    "onboarding": "Writing its prompt and its book",
    "grading": "On the bench",
    "seated": "Seated",
    "refused": "Missed the pass mark",
    "withdrawn": "Withdrawn",
}
WORKING = ("onboarding", "grading")
APPROVED = (*WORKING, "seated")


class LabQuerySet(models.QuerySet["Lab"]):
    def due(self) -> Self:
        return self.filter(state__in=WORKING, stalled="").exclude(leased_until__gt=timezone.now())


class Lab(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="labs")
    name = models.CharField(max_length=40, unique=True)
    colour = models.CharField(max_length=7)
    model = models.CharField(max_length=120)
    url = models.CharField(max_length=500, help_text="It never changes, since this is what staff approve.")
    locked_key = models.TextField(editable=False)
    price_in = models.FloatField(null=True, help_text="Dollars for a million tokens, by the lab's own word.")
    price_out = models.FloatField(null=True)
    registered_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=16, choices=STATES, default="pending", db_index=True)
    stalled = models.TextField(blank=True, help_text="Why its onboarding waits to be resumed, if it does.")
    leased_until = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0, help_text="In a row, at the piece that it is writing.")
    objection = models.TextField(blank=True, help_text="What was wrong with the last of them.")
    pieces = models.JSONField(default=dict, editable=False)

    prompt = models.TextField(blank=True, editable=False)
    book = models.TextField(blank=True, editable=False)
    salt = models.CharField(max_length=64, blank=True, editable=False)
    seal = models.CharField(max_length=64, blank=True)
    book_grade = models.JSONField(null=True)
    grade = models.JSONField(null=True)

    emblem = "antenna"
    objects = LabQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def endpoint(self) -> Endpoint:
        """The only way to the key, and so to any call."""
        if self.state not in APPROVED:
            raise CannotPlayError(f"{self.name}'s endpoint is not approved.")
        try:
            key = cipher("house.labs", "keys").decrypt(self.locked_key).decode()
            return Endpoint(self.url, self.model, key=key, outside=True)
        except InvalidToken:
            raise CannotPlayError(
                f"The league's secret key has changed, so {self.name} must send its key again."
            ) from None


class Trace(models.Model):
    """One request to a lab's endpoint."""

    lab = models.ForeignKey(Lab, models.CASCADE, related_name="traces", db_index=False)
    purpose = models.CharField(max_length=16)
    at = models.DateTimeField(default=timezone.now)
    prompt_tokens = models.BigIntegerField(null=True)
    completion_tokens = models.BigIntegerField(null=True)
    cost_usd = models.FloatField(null=True)
    failed = models.BooleanField()
    call_json = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["lab", "id"]), models.Index(fields=["lab", "at"])]

    def __str__(self) -> str:
        return f"Trace {self.id}"


def lock_key(key: str) -> str:
    return cipher("house.labs", "keys").encrypt(key.encode()).decode()
