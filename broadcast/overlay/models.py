from django.db import models
from django.utils import timezone

from broadcast.booth.censor import usual_words

SCENES = {
    "starting": "Starting soon",
    "table": "The table",
    "replay": "Instant replay",
    "standings": "Standings",
    "rail": "Tournament rail",
    "break": "Break",
    "next": "Up next",
    "closing": "Good night",
}


class Studio(models.Model):
    """The one row that every overlay obeys."""

    on_air = models.BooleanField(default=False, help_text="Only then may the booth ask its model.")
    scene = models.CharField(max_length=16, choices=SCENES, default="table")
    title = models.CharField(max_length=120, blank=True, help_text="The show's name, on the slates.")
    cut_at = models.DateTimeField(null=True, editable=False)
    until = models.DateTimeField(null=True, editable=False)
    back_to = models.CharField(max_length=16, default="table", editable=False)
    play = models.CharField(max_length=16, default="table", editable=False, help_text="The last of table and rail.")
    replayed = models.ForeignKey("league.Hand", models.SET_NULL, null=True, editable=False, related_name="+")

    booth_muted = models.BooleanField(default=False)
    muted = models.JSONField(default=dict, editable=False, help_text="Players' names, each with when it was muted.")
    words = models.TextField(
        "word filter",
        default=usual_words,
        blank=True,
        max_length=20_000,
        help_text="A word or phrase a line. A * at either end stands for any more letters.",
    )

    announcement = models.TextField(blank=True, editable=False)
    announcement_credit = models.TextField(blank=True, editable=False)
    announced_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name_plural = "studio"

    def __str__(self) -> str:
        return "The studio"

    @property
    def showing(self) -> str:
        """A scene that was given a length ends by the clock, so no crash can leave it up."""
        return self.back_to if self.until and self.until <= timezone.now() else self.scene
