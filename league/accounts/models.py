from django.conf import settings
from django.db import models
from django.utils import timezone


class Profile(models.Model):
    """An owner's choices. An owner without a row has made none."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="profile")
    in_dataset = models.BooleanField(default=False, help_text="Their seats' hands and reasons may be published.")

    def __str__(self) -> str:
        return str(self.owner)


class Token(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(max_length=4, editable=False, help_text="Enough to tell it from the owner's others.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.name} (…{self.ending})"
