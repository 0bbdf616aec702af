from functools import cached_property, lru_cache
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse

from house.floor.offers import Offer
from house.residents.models import Resident

ESCROW = "room:"


class Floor(models.Model):
    """The House's clock, in one row. It counts hours from the midnight on which the House opened."""

    hour = models.PositiveIntegerField(default=0, help_text="The next hour to strike.")
    due_at = models.DateTimeField(help_text="When it should.")
    days_turned = models.PositiveIntegerField(default=0)
    leased_until = models.DateTimeField(null=True, help_text="A worker is asking the pros' models, and renews this.")

    def __str__(self) -> str:
        return f"The floor before hour {self.hour}"

    @property
    def now(self) -> int:
        return max(0, self.hour - 1)


class FloorRooms(models.QuerySet["Room"]):
    def listed(self) -> Self:
        return self.defer("tape", "seed")


class Room(models.Model):
    """It opens with its buy-ins in escrow and its seed committed. When its time is up it is dealt, taped and paid."""

    opens = models.PositiveIntegerField()
    ends = models.PositiveIntegerField(db_index=True)
    terms = models.TextField()
    seed = models.CharField(max_length=64, editable=False)
    seed_chosen = models.BooleanField()
    commitment = models.CharField(max_length=64)
    pool = models.BigIntegerField(help_text="What its players are playing for.")
    settled = models.BooleanField()
    hands = models.PositiveIntegerField(db_default=0)
    tape = models.BinaryField(null=True)
    digest = models.CharField(max_length=64, db_default="")

    objects = FloorRooms.as_manager()

    class Meta:
        indexes = [models.Index(fields=["ends"], condition=Q(settled=False), name="open_rooms")]

    def __str__(self) -> str:
        return f"{self.offer.name}, room {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("floor-room", args=[self.id])

    @cached_property
    def offer(self) -> Offer:
        return read_terms(self.terms)


class Sitting(models.Model):
    """One resident's time in one room."""

    room = models.ForeignKey(Room, models.PROTECT, related_name="sittings", db_index=False)
    entrant = models.PositiveSmallIntegerField()
    resident = models.ForeignKey(Resident, models.PROTECT, related_name="sittings")
    bankroll = models.BigIntegerField(help_text="When it chose this room.")
    paid = models.BigIntegerField()
    won = models.BigIntegerField(db_default=0)
    place = models.PositiveSmallIntegerField(null=True, help_text="Empty for as long as it sits.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "entrant"], name="one_resident_an_entry"),
            models.UniqueConstraint(fields=["resident"], condition=Q(place=None), name="one_room_at_a_time"),
        ]

    def __str__(self) -> str:
        return f"Entrant {self.entrant} of room {self.room_id}"

    @property
    def net(self) -> int:
        return self.won - self.paid


def escrow_of(room_id: int) -> str:
    return f"{ESCROW}{room_id}"


@lru_cache(maxsize=256)
def read_terms(text: str) -> Offer:
    return msgspec.json.decode(text, type=Offer)
