from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine.tournament.director import Director
from engine.tournament.format import Format
from house.residents.models import Resident
from league.games.models import Clocked, Game, Seated, new_game_id
from league.minds.kinds import Entrant


class Tournament(Clocked):
    """The room is ahead of its audience. A reader takes `aired_rounds`, and nothing that is marked not editable."""

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    name = models.TextField()
    season = models.ForeignKey("house.Season", models.PROTECT, null=True, related_name="events")
    terms = models.TextField()
    ladder = models.JSONField(help_text="The prizes. Only a season's are posted to the ledger.")
    commitment = models.CharField(max_length=64)
    seed_chosen = models.BooleanField()
    hosted = models.BooleanField(help_text="The server's workers play it, rather than a command in a terminal.")
    pace = models.FloatField(help_text="1 gives the featured hand time to be watched; 0 waits for no audience.")
    delay_s = models.FloatField(help_text="How far the rail is behind the room.")
    opened_at = models.DateTimeField(default=timezone.now, db_index=True)

    seed = models.TextField(editable=False)
    saved = models.JSONField(editable=False, help_text="The director, before the round in play.")
    in_play = models.BooleanField(default=False, editable=False, help_text="Tables are taking that round's turns.")
    clock_changes = models.JSONField(default=list, editable=False, help_text="Each after so many hands.")
    tape = models.BinaryField(default=b"")
    digest = models.CharField(max_length=64, blank=True, editable=False)

    aired_rounds = models.PositiveIntegerField(default=0)
    aired_hands = models.PositiveIntegerField(default=0)
    closed_at = models.DateTimeField(null=True, db_index=True, help_text="When its last hand had aired.")
    called_off = models.BooleanField(default=False)

    class Meta:
        ordering = ["opened_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @cached_property
    def format(self) -> Format:
        return msgspec.json.decode(self.terms, type=Format)

    @property
    def finished(self) -> bool:
        return bool(self.closed_at) and not self.called_off

    def director(self) -> Director:
        director = Director(self.format, 2, self.seed)
        director.restore(self.saved)
        return director


class Contestant(Seated):
    """One entry. Its place is written when its fall has aired, and its prize and points when the last hand has."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="contestants", db_index=False)
    number = models.PositiveSmallIntegerField()
    resident = models.ForeignKey(Resident, models.PROTECT, null=True, related_name="contests")
    origin = models.CharField(max_length=16)
    recipe = models.JSONField(editable=False)
    tuned = models.BooleanField(default=False, help_text="It plays a sealed tuning, which staff have not published.")

    place = models.PositiveSmallIntegerField(null=True)
    out_in = models.PositiveIntegerField(null=True, help_text="The round.")
    prize = models.BigIntegerField(default=0)
    points = models.FloatField(default=0)
    stays = models.BooleanField(default=True, help_text="It is playing, cashed or scored, so it stays in the House.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_contestant_an_entry")]

    def __str__(self) -> str:
        return self.name

    @property
    def sealed(self) -> bool:
        return self.tuned or (self.origin == "challenger" and bool(self.resident and self.resident.sealed))

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.player, self.recipe, self.sealed)


class Round(models.Model):
    """How a round ended, and when its featured hand is on the rail. With no audience, only some rounds have a row."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    hands = models.PositiveIntegerField(help_text="In the tournament so far.")
    level = models.PositiveSmallIntegerField()
    stacks = models.JSONField()
    placed = models.JSONField(help_text="Each entrant who left in it, with their place.")
    featured = models.PositiveIntegerField(help_text="The hand's number.")
    table_clock = models.JSONField()
    airs_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Table(models.Model):
    """The game in which one line-up takes its turns. When somebody joins or is moved, another takes its place."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    game = models.OneToOneField(Game, models.CASCADE, related_name="table")
    entrants = models.JSONField(help_text="By seat.")

    def __str__(self) -> str:
        return self.game_id
