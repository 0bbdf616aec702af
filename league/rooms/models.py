from functools import cached_property
from typing import Literal, Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from league.games.models import Game, new_game_id
from league.rooms.config import RoomConfig

Status = Literal["waiting", "playing", "closed"]


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> Self:
        return self.filter(closed_at=None, game__closed_at=None)

    def of(self, owner_id: int) -> Self:
        """Those that this owner hosts or sits in."""
        return self.filter(Q(host=owner_id) | Q(id__in=Place.objects.filter(owner=owner_id).values("room")))

    def that_are(self, status: Status) -> Self:
        if status == "closed":
            return self.exclude(closed_at=None, game__closed_at=None)
        return self.open().filter(game__isnull=status == "waiting")


class Room(models.Model):
    """The lobby before a game. Once it starts, the game has the same id, and its log says the rest."""

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="rooms")
    terms = models.JSONField(help_text="Its config, without the seed.")
    seed = models.TextField(blank=True, editable=False)
    listed = models.BooleanField()
    clock_s = models.FloatField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="room")
    closed_at = models.DateTimeField(null=True, help_text="If it closed without starting.")
    close_reason = models.CharField(max_length=16, blank=True)
    graded = models.BooleanField(default=False, help_text="An owner has asked for grades, so its hands are filed.")

    objects = RoomQuerySet.as_manager()

    class Meta:
        ordering = ["-made_at"]
        indexes = [models.Index(fields=["game", "closed_at", "made_at"], name="waiting_rooms")]

    def __str__(self) -> str:
        return self.config.name or f"Room {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.id])

    @cached_property
    def config(self) -> RoomConfig:
        return msgspec.convert(self.terms, RoomConfig)

    @property
    def status(self) -> Status:
        if self.game is None:
            return "closed" if self.closed_at else "waiting"
        return "closed" if self.game.closed_at else "playing"

    @property
    def seed_chosen(self) -> bool:
        return bool(self.seed)


class Place(models.Model):
    """A seat taken in a Room, and so one stack issued."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="places", db_index=False)
    number = models.PositiveSmallIntegerField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="places")
    house_mind = models.CharField(max_length=80, blank=True, help_text="Which one, where there is no owner.")
    name = models.CharField(max_length=80)
    colour = models.CharField(max_length=7)
    emblem = models.CharField(max_length=16)
    mind = models.CharField(max_length=16)
    label = models.CharField(max_length=200)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_player_a_place"),
            models.UniqueConstraint(fields=["room", "owner"], name="one_place_an_owner"),
        ]

    def __str__(self) -> str:
        return self.name


class FirstAnswer(models.Model):
    """What a request with an idempotency key was told, kept for its retries."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash of the owner and their key.")
    request = models.CharField(max_length=64, help_text="A hash of what was asked.")
    status = models.PositiveSmallIntegerField()
    body = models.TextField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
