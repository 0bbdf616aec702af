from django.db import models
from django.utils import timezone

from league.games.models import Seated


class Paper(Seated):
    """One mind on a list of the pack's spots."""

    pro = models.TextField(blank=True)
    week = models.DateField(null=True, db_index=True, help_text="The Monday of the Exam that it is for, if it is.")
    recipe = models.JSONField(editable=False)
    pack_hash = models.CharField(max_length=64)
    spots = models.JSONField()
    key = models.CharField(max_length=64, db_index=True, help_text="The hash of all the above, to resume it by.")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Paper {self.id}, by {self.name}"


class Response(models.Model):
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="responses", db_index=False)
    spot = models.PositiveIntegerField(db_index=True, help_text="Its place in the pack, from 0.")
    said_json = models.TextField()
    calls_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "spot"], name="one_response_a_spot")]

    def __str__(self) -> str:
        return f"{self.paper_id}, spot {self.spot + 1}"
