from django.db import models
from django.db.models import F, Q

from engine.log.chain import GENESIS

MINT = "mint"  # Where chips come from, and the one account that may be negative. All accounts add up to nothing.
RAKE = "rake"
FUND = "tournament fund"  # Its chips pay tournament prizes before any of the rake's do.


class Head(models.Model):
    """The one row that says where the chain ends. Whoever moves chips locks it first."""

    seq = models.BigIntegerField(default=0)
    hash = models.CharField(max_length=64, default=GENESIS)

    def __str__(self) -> str:
        return f"Entry {self.seq}"


class Account(models.Model):
    """A running total, which the audit recomputes from the entries."""

    name = models.CharField(primary_key=True, max_length=40)
    balance = models.BigIntegerField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(balance__gte=0) | Q(name=MINT), name="no_overdraft")]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """Chips leave one account and reach another. Triggers make the database refuse to change or delete it."""

    seq = models.BigIntegerField(primary_key=True)
    hour = models.PositiveIntegerField(help_text="On the House's clock.")
    key = models.CharField(max_length=80, help_text="Chosen by the poster, so that a retry posts nothing.")
    kind = models.CharField(max_length=16)
    source = models.CharField(max_length=40)
    target = models.CharField(max_length=40)
    amount = models.BigIntegerField()
    memo = models.TextField(blank=True)
    hash = models.CharField(max_length=64)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["source", "seq"]), models.Index(fields=["target", "seq"])]
        constraints = [
            models.UniqueConstraint(fields=["key"], name="one_entry_a_key"),
            models.CheckConstraint(condition=Q(amount__gte=0) & ~Q(source=F("target")), name="chips_move_forwards"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.seq}"
