from django.db import models
from django.utils import timezone


class Poll(models.Model):
    question = models.CharField(max_length=80)
    options = models.JSONField()
    counts = models.JSONField(help_text="By option.")
    opened_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(db_index=True)
    leased_until = models.DateTimeField(default=timezone.now, help_text="A worker is reading chat, and renews this.")
    connected = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.question


class Ballot(models.Model):
    """That a viewer has voted, so that a restart gives nobody a second vote. It goes when the next poll opens."""

    poll = models.ForeignKey(Poll, models.CASCADE, related_name="ballots", db_index=False)
    voter = models.BigIntegerField(help_text="A keyed hash, different in every poll.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["poll", "voter"], name="one_vote_a_viewer")]

    def __str__(self) -> str:
        return f"A vote in poll {self.poll_id}"
