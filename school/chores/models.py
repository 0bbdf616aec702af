from django.db import models
from django.utils import timezone


class Chore(models.Model):
    name = models.CharField(primary_key=True, max_length=64)
    not_before = models.DateTimeField(default=timezone.now, help_text="A worker has it until then, or it was put off.")
    working = models.BooleanField(default=False)
    done_at = models.DateTimeField(null=True)
    trouble = models.TextField(blank=True, help_text="Why it was last put off.")

    class Meta:
        ordering = ["-not_before"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_due(self) -> bool:
        return not self.done_at and self.not_before <= timezone.now()
