from collections.abc import Sequence
from functools import cached_property

import msgspec
from django.db import models

from engine.log.events import Verdict
from league.games.models import Game, Hand
from league.grading.tally import Mark, Score, scores

OVERALL = "overall"
Scores = dict[int, dict[str, Score]]  # By seat, and then by street or OVERALL.


class Grade(models.Model):
    """The final grade of one decision. It is derived from the log, and can be worked out again."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="grades", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="Which of the hand's actions, from 0.")
    seat = models.PositiveSmallIntegerField()
    street = models.CharField(max_length=8)
    name = models.CharField(max_length=16)
    basis = models.CharField(max_length=16)
    loss_bb = models.FloatField(null=True)
    error_bb = models.FloatField(null=True)
    verdict_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hand", "number"], name="one_grade_a_decision")]

    def __str__(self) -> str:
        return f"{self.hand}, action {self.number + 1}: {self.name}"

    @property
    def verdict(self) -> Verdict:
        return msgspec.json.decode(self.verdict_json, type=Verdict)


class Scorecard(models.Model):
    """What a game's grades add up to, so that no page reads them all. Whoever stores a grade locks it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    grades = models.PositiveIntegerField(default=0)
    scores_json = models.TextField(default="{}")

    def __str__(self) -> str:
        return f"The scorecard of {self.game_id}"

    @classmethod
    def of(cls, game_id: str) -> "Scorecard":
        return cls.objects.filter(game=game_id).first() or cls(game_id=game_id)

    @cached_property
    def scores(self) -> Scores:
        return msgspec.json.decode(self.scores_json, type=Scores)

    def add(self, grades: Sequence[Grade]) -> None:
        """A seat's grades in a hand must come together, since they are one cluster."""
        for seat in {grade.seat for grade in grades}:
            own, streets = [grade for grade in grades if grade.seat == seat], self.scores.setdefault(seat, {})
            marks = [Mark(one.street, str(one.hand.number), one.name, one.basis, one.loss_bb) for one in own]
            for street, score in scores([*marks, *(mark._replace(player=OVERALL) for mark in marks)]).items():
                score += streets.get(street, Score())
                streets[street] = score
        self.grades += len(grades)
        self.scores_json = msgspec.json.encode(self.scores).decode()


class GradeRequest(models.Model):
    """A hand in the backlog. The row goes in the same transaction that stores its grades."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="grade_request")
    game = models.ForeignKey(Game, models.CASCADE, related_name="backlog")
    every_seat = models.BooleanField(help_text="Charts too: the hand was asked for, or sampled.")
    urgent = models.BooleanField(
        default=False, help_text="Somebody is waiting, so it need not wait for its game to end."
    )
    in_room = models.BooleanField(default=False)
    leased_until = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = verbose_name_plural = "grading backlog"
        indexes = [models.Index(fields=["-urgent", "in_room", "hand"], name="grading_order")]

    def __str__(self) -> str:
        return str(self.hand)
