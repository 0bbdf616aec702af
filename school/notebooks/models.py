from django.db import models
from django.utils import timezone


class Note(models.Model):
    pro = models.TextField()
    fingerprint = models.CharField(max_length=64)
    source = models.CharField(max_length=64, help_text="The Exam's spot, or the game's decision, that it is from.")
    text = models.TextField()
    loss_bb = models.FloatField()
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-loss_bb", "id"]
        constraints = [models.UniqueConstraint(fields=["pro", "fingerprint", "source"], name="one_note_a_source")]

    def __str__(self) -> str:
        return f"{self.pro}: {self.fingerprint}"


class OwnBook(models.Model):
    """A chart extracted from a pro's play. Its text never changes or airs; its seal does air."""

    pro = models.TextField(db_index=True)
    chart = models.TextField(editable=False)
    seal = models.CharField(max_length=64, help_text="The SHA-256 of the chart's text.")
    label = models.CharField(max_length=200, help_text="Who made the decisions: a model, a chart or the Engine.")
    decisions = models.PositiveIntegerField()
    samples = models.JSONField(editable=False, help_text="By cell, the decisions that fell in it.")
    sealed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.pro}'s own book, {self.seal[:12]}"
