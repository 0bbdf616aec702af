from django.conf import settings
from django.db import models
from django.utils import timezone

from engine.rules.betting import Action


class Attempt(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="attempts")
    visitor = models.CharField(max_length=32, blank=True, db_index=True, help_text="Whose it is, without an account.")
    pack_hash = models.CharField(max_length=64)
    spot = models.PositiveIntegerField(help_text="Its place in the pack, from 0.")
    verb = models.CharField(max_length=8)
    to = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Spot {self.spot + 1}: {self.verb}"

    @property
    def action(self) -> Action:
        return Action(self.verb, self.to)  # type: ignore[arg-type]
