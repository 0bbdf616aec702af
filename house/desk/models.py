from django.db import models
from django.db.models import Q

from house.residents.models import Resident


class Choice(models.Model):
    """What a pro answered at the desk, and why. It is asked each question once."""

    day = models.PositiveIntegerField(help_text="From 0.")
    resident = models.ForeignKey(Resident, models.PROTECT, related_name="choices")
    question = models.CharField(max_length=32, help_text='"plan", "ask", or "back:" and the asker\'s number.')
    action = models.CharField(max_length=32)
    amount = models.BigIntegerField()
    reason = models.TextField()
    how = models.CharField(max_length=16)
    model = models.CharField(max_length=200, blank=True)
    trouble = models.TextField(blank=True, help_text="Why its rules answered in place of its model.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "question", "resident"], name="asked_once")]

    def __str__(self) -> str:
        return f"Day {self.day + 1}, {self.question}: {self.action}"

    @property
    def basis(self) -> str:
        if self.how == "rules":
            return "By its rules, no model"
        return f"By its rules, since {self.trouble}" if self.how == "fallback" else self.model


class Deal(models.Model):
    """One pro plays on another's chips."""

    horse = models.ForeignKey(Resident, models.PROTECT, related_name="deals_as_horse")
    backer = models.ForeignKey(Resident, models.PROTECT, related_name="deals_as_backer")
    day = models.PositiveIntegerField()
    stake = models.BigIntegerField()
    split = models.PositiveSmallIntegerField(help_text="The backer's share of the profit, in percent.")
    makeup = models.BigIntegerField(help_text="What the backer is owed before any profit is split.")
    mark = models.BigIntegerField(help_text="The horse's bankroll above this is winnings not yet reckoned.")
    profit = models.BigIntegerField(default=0, help_text="The backer's, so far.")
    ended = models.CharField(max_length=16, blank=True, choices=[(word, word) for word in ("broke", "paid off")])

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["horse"], condition=Q(ended=""), name="one_backer_at_a_time"),
            models.UniqueConstraint(fields=["horse", "day"], name="one_deal_a_day"),
        ]

    def __str__(self) -> str:
        return f"Deal {self.id}"
