import msgspec
from django.db import models

from engine.log.events import Verdict
from league.games.models import Hand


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


class GradeRequest(models.Model):
    """A hand in the backlog. The row goes in the same transaction that stores its grades."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="grade_request")
    every_seat = models.BooleanField(help_text="Charts too: the hand was asked for, or sampled.")
    urgent = models.BooleanField(
        default=False, help_text="Somebody is waiting, so it need not wait for its game to end."
    )
    leased_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name = verbose_name_plural = "grading backlog"

    def __str__(self) -> str:
        return str(self.hand)
