import secrets
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from engine.log import events as ev
from engine.log.chain import GENESIS, Link
from engine.memory import Memory
from engine.tournament.clock import Clock

ABANDONED_AFTER = timedelta(minutes=1)
NEVER = datetime(9000, 1, 1, tzinfo=UTC)  # When a step is due that waits on a person or a director.


def new_game_id() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(8))


class GameQuerySet(models.QuerySet["Game"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)


class Clocked(models.Model):
    """A game or a tournament that may have a table clock."""

    table_clock = models.JSONField(null=True, editable=False)
    due_at = models.DateTimeField(default=timezone.now, help_text="When the next step may be taken.")

    class Meta:
        abstract = True

    @property
    def clock(self) -> Clock:
        """A copy: set it again to keep a change."""
        return msgspec.convert(self.table_clock or {}, Clock)

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.table_clock = msgspec.to_builtins(clock)

    def wait_for_clock(self) -> bool:
        """Put the next step off if the clock is stopped. Returns whether it is."""
        clock = self.clock
        if clock.stopped:
            self.due_at = NEVER if clock.paused else datetime.fromtimestamp(clock.at + clock.break_s, UTC)
        return clock.stopped


class Game(Clocked):
    """Where a game stands and who is moving it. What happened in it is in its events."""

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    kind = models.CharField(max_length=16)
    master_seed = models.TextField(editable=False)
    opened_at = models.DateTimeField(default=timezone.now, db_index=True)
    closed_at = models.DateTimeField(null=True, db_index=True)
    occasion = models.TextField(blank=True, help_text="The tournament or the final that it is part of.")
    result = models.TextField(blank=True)
    paused = models.TextField(blank=True, help_text="Why the table is waiting, if it is.")

    hosted = models.BooleanField(help_text="The server's workers play it, rather than a command in a terminal.")
    featured = models.BooleanField(default=False, help_text="It is on the home page and the overlay.")
    encore = models.BooleanField(default=False, help_text="Another sit-n-go follows when it ends.")
    delayed = models.BooleanField(help_text="A seat could be watching, so a hand airs only once it is over.")
    sealed = models.BooleanField(default=False, help_text="A chart at it is sealed, and has not been published.")
    recorded = models.BooleanField(default=False, help_text="It was dealt beforehand, and is now being aired.")
    listed = models.BooleanField(default=True, help_text="Otherwise only those who have its address find it.")
    priced = models.BooleanField(default=True, help_text="Each decision gets a verdict before it is made.")
    seed_reveal = models.CharField(max_length=8, blank=True, help_text="A Room's policy. No other game has one.")
    clock_s = models.FloatField(null=True, help_text="The time for each action of a seat that calls in.")
    pace = models.FloatField(help_text="1 is a watchable pace; 0 does not wait for an audience.")

    version = models.PositiveIntegerField(default=0, help_text="Moves with the table; an action must name it.")
    hand_number = models.PositiveIntegerField(default=0)
    seq = models.PositiveIntegerField(default=0)
    last_hash = models.CharField(max_length=64, default=GENESIS)
    aired_through = models.PositiveIntegerField(default=0, help_text="The last event that an audience may have.")
    memory = models.TextField(default="{}", editable=False)

    called = models.TextField(blank=True, editable=False, help_text="The hand that its director wants dealt next.")
    leased_until = models.DateTimeField(null=True, help_text="A worker is taking that step, and renews this.")
    clock_ends_at = models.DateTimeField(null=True)
    awaited = models.PositiveSmallIntegerField(null=True, help_text="The seat that is due to call in with its action.")
    draft = models.TextField(blank=True, editable=False, help_text="The thought that is streaming in now.")

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["-opened_at"]
        constraints = [models.UniqueConstraint(fields=["featured"], condition=Q(featured=True), name="one_featured")]

    def __str__(self) -> str:
        kind = "Room" if self.is_room else "Cash game" if self.kind == "cash" else "Sit-n-go"
        return self.occasion or f"{kind} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def is_room(self) -> bool:
        return bool(self.seed_reveal)

    @property
    def status(self) -> str:
        if self.closed_at:
            return "closed"
        heard_from = max(self.due_at, self.leased_until or self.due_at)
        if self.paused or (self.table_clock and self.clock.stopped):
            return "paused"
        return "stalled" if heard_from < timezone.now() - ABANDONED_AFTER else "recorded" if self.recorded else "live"

    @property
    def clock_left_s(self) -> float | None:
        ends_at = self.clock_ends_at
        return round(max(0, (ends_at - timezone.now()).total_seconds()), 2) if ends_at else None

    def recall(self) -> Memory:
        return msgspec.json.decode(self.memory, type=Memory)


class Seated(models.Model):
    """A row that keeps how its player appeared."""

    name = models.CharField(max_length=80)
    colour = models.CharField(max_length=7)
    emblem = models.CharField(max_length=16)
    mind = models.CharField(max_length=16)
    label = models.CharField(max_length=200)

    class Meta:
        abstract = True

    @property
    def player(self) -> ev.Player:
        return ev.Player(self.name, self.colour, self.emblem, self.mind, self.label)


class Seat(Seated):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats")
    recipe = models.JSONField(editable=False, help_text="What it takes to build the mind again. Never a key.")
    bank_s = models.FloatField(help_text="Thinking time in hand, beyond the clock.")
    troubles = models.JSONField(default=list, help_text="For each recent decision, why it fell back, or nothing.")
    decisions = models.PositiveIntegerField(default=0)
    fallbacks = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_mind_a_seat")]

    def __str__(self) -> str:
        return self.name

    @property
    def missed(self) -> int:
        """How many of its latest decisions in a row fell back."""
        return len(list(takewhile(bool, reversed(self.troubles))))


class Event(models.Model):
    """One link of a game's chain. The body is kept as the exact text that was hashed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    hand = models.PositiveIntegerField()
    type = models.CharField(max_length=32)
    body = models.TextField()
    salt = models.CharField(max_length=32)
    hash = models.CharField(max_length=64)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_event_a_number")]
        indexes = [
            models.Index(fields=["game", "hand", "seq"]),
            # These are looked for across a whole game, which may have few of them or none.
            models.Index(
                fields=["game", "type", "seq"],
                condition=Q(type="model_call") | Q(type="eliminated"),
                name="sought_events",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq} {self.type}"

    @property
    def link(self) -> Link:
        return Link(self.seq, self.type, self.body, self.salt, self.hash)

    @property
    def event(self) -> ev.Event:
        return ev.decode(self.type, self.body)


class HandQuerySet(models.QuerySet["Hand"]):
    def on_record(self) -> Self:
        """Hands whose public events an audience may have."""
        return self.filter(last_seq__lte=F("game__aired_through"))

    def aired(self) -> Self:
        """Those of them whose cards, thoughts and grades it may have too, which a Room's never are."""
        return self.on_record().filter(game__seed_reveal="")

    def listed(self) -> Self:
        return self.aired().filter(listed=True, game__listed=True)


class Hand(models.Model):
    """A finished hand's line in a list, made from its public events.

    An address names it by its game and its number. Its own id can be guessed, and would lead to unlisted games.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    last_seq = models.PositiveIntegerField()
    closed_at = models.DateTimeField(default=timezone.now)
    pot = models.BigIntegerField()
    pot_bb = models.FloatField()
    board = models.CharField(max_length=14, blank=True)
    winners = models.TextField()
    winning_hand = models.CharField(max_length=60, blank=True)
    worst_loss_bb = models.FloatField(null=True, help_text="Its costliest graded decision.")
    standings = models.JSONField(help_text="Each seat's chips won or lost in the game so far.")
    listed = models.BooleanField(default=True, help_text="Its game is, and is no Room. The lists' indexes need it.")

    objects = HandQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_hand_a_number")]
        indexes = [
            models.Index(fields=["id"], condition=Q(listed=True), name="latest_hands"),
            models.Index(fields=["pot_bb", "id"], condition=Q(listed=True), name="biggest_pots"),
            models.Index(fields=["worst_loss_bb", "id"], condition=Q(listed=True), name="costliest_hands"),
            models.Index(fields=["game", "pot_bb", "number"], name="biggest_pots_of_a_game"),
            models.Index(fields=["game", "worst_loss_bb", "number"], name="costliest_hands_of_a_game"),
        ]

    def __str__(self) -> str:
        return f"Hand {self.number} of {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.game_id, self.number])
