from django.db import models
from django.urls import reverse
from django.utils import timezone


class PitRun(models.Model):
    """One mind's visit to the pit."""

    name = models.CharField(max_length=40)
    colour = models.CharField(max_length=7)
    emblem = models.CharField(max_length=16)
    model = models.CharField(max_length=200, blank=True, help_text="Empty for a reference, which is rules alone.")
    fingerprint = models.CharField(max_length=64, help_text="Of the mind and its address, so that a run can resume.")
    version = models.CharField(max_length=16)
    seed = models.CharField(max_length=64)
    size = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    report = models.JSONField(null=True, help_text="Empty until every decision has been put.")

    def __str__(self) -> str:
        return f"{self.name} in the pit"

    def get_absolute_url(self) -> str:
        return reverse("pit-run", args=[self.id])


class PitAnswer(models.Model):
    run = models.ForeignKey(PitRun, models.CASCADE, related_name="answers", db_index=False)
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=16)
    round = models.PositiveIntegerField()
    situation = models.TextField()
    best = models.CharField(max_length=32)
    action = models.CharField(max_length=16, blank=True)
    amount = models.BigIntegerField()
    reason = models.TextField(blank=True)
    how = models.CharField(max_length=16)
    loss = models.FloatField(null=True, help_text="Empty for a fallback, and for a ruinous bet.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_answer_a_decision")]

    def __str__(self) -> str:
        return self.situation

    @property
    def loss_pct(self) -> float:
        return 100 * (self.loss or 0)

    @property
    def ruinous(self) -> bool:
        return self.loss is None and self.how != "fallback"
