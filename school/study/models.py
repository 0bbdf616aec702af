from io import BytesIO

import msgspec
import numpy as np
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine.ranges.text import parse_range
from engine.rules.betting import Action
from league.games.models import Hand
from school.walk import read_line, write_line
from solver.postflop.solve import Solver, Spot, Strategy
from solver.postflop.spots import WrittenSpot
from solver.postflop.tree import StreetSizes, decisions, walk

SOLUTION_VERSION = 1


class Study(models.Model):
    """A spot and its solve. Locking a decision or dealing a card makes a new one, so none is ever lost."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    parent = models.ForeignKey("self", models.SET_NULL, null=True)
    made_at = models.DateTimeField(default=timezone.now)
    hand = models.ForeignKey(Hand, models.SET_NULL, null=True, help_text="The replay it was opened from,")
    decision = models.PositiveSmallIntegerField(null=True, help_text="and which of that hand's actions.")

    board = models.CharField(max_length=40)
    oop = models.TextField(help_text="Empty until the Book has worked out a replay's ranges.")
    ip = models.TextField()
    pot = models.BigIntegerField()
    stack = models.BigIntegerField()
    big_blind = models.BigIntegerField()
    sizes = models.JSONField(null=True, help_text="Bets and raises for every street, or none for the defaults.")
    played = models.JSONField(default=list, help_text="Real actions that the tree must hold.")
    locks = models.JSONField(
        default=dict, help_text="By line: for each action, how often each hand takes it, as a range."
    )

    leased_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    finished = models.BooleanField(default=False)
    message = models.TextField(blank=True)
    curve = models.JSONField(default=list, help_text="Iterations and exploitability at each measurement.")
    solution = models.BinaryField(null=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["id"], condition=models.Q(finished=False), name="unfinished_studies")]

    def __str__(self) -> str:
        return f"Study {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.id])

    def spot(self) -> Spot:
        written = WrittenSpot(self.board, self.oop, self.ip, self.pot, self.stack, min_bet=self.big_blind)
        spot = written.spot(msgspec.convert(self.sizes, StreetSizes | None), msgspec.convert(self.played, list[Action]))
        locks = {
            tuple(read_line(line)): np.array([parse_range(text) for text in texts])
            for line, texts in self.locks.items()
        }
        return spot._replace(locks=locks)

    def strategy(self, spot: Spot, line: list[int]) -> Strategy:
        with np.load(BytesIO(self.solution or b"")) as stored:
            combos, reach, rival_share, *rows = stored[f"line {write_line(line)}"]
        actions = [edge.action for edge in walk(spot.tree, line)[-1].edges]
        return Strategy(
            actions,
            combos.astype(np.int64),
            reach,
            np.array(rows[: len(actions)]),
            np.array(rows[len(actions) :]),
            float(rival_share[0]),
        )


def stored_solution(solver: Solver) -> bytes:
    """Every decision of the first street. A later street is solved again from the ranges that reach it."""
    strategies = {f"line {write_line(line)}": solver.strategy(line) for line in decisions(solver.spot.tree)}
    arrays = {
        name: np.vstack([s.combos, s.reach, np.full(len(s.reach), s.rival_share), s.frequencies, s.evs]).astype(
            np.float32
        )
        for name, s in strategies.items()
    }
    file = BytesIO()
    np.savez_compressed(file, allow_pickle=False, version=SOLUTION_VERSION, **arrays)
    return file.getvalue()
