from django.db import models
from django.utils import timezone


class Persona(models.Model):
    """One version of a pro's standing prompt. None is ever edited: a rollback is a new version with an old text."""

    pro = models.TextField(help_text="Its key in the cast file.")
    version = models.PositiveIntegerField()
    text = models.TextField()
    origin = models.CharField(max_length=64, help_text="The hash of the cast file's persona that it grew from.")
    follows = models.OneToOneField("self", models.PROTECT, null=True, related_name="successor")
    cause = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pro", "-version"]
        constraints = [models.UniqueConstraint(fields=["pro", "version"], name="one_persona_a_version")]

    def __str__(self) -> str:
        return f"{self.pro}, version {self.version}"
