"""The daily cap on model tokens, shared by every process."""

from django.conf import settings
from django.db import models
from django.db.models import F
from django.utils import timezone

from league.minds.mind import CannotPlayError


class TokenDay(models.Model):
    day = models.DateField(primary_key=True, help_text="In UTC.")
    tokens = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["-day"]

    def __str__(self) -> str:
        return f"{self.day}: {self.tokens:,} tokens"


def spend(tokens: int) -> None:
    today = TokenDay.objects.filter(day=timezone.now().date())
    if tokens and not today.update(tokens=F("tokens") + tokens):
        TokenDay.objects.get_or_create(day=timezone.now().date())
        today.update(tokens=F("tokens") + tokens)


def check_cap() -> None:
    cap = settings.LEAGUE_DAILY_TOKENS
    if not cap or TokenDay.objects.filter(day=timezone.now().date(), tokens__gte=cap).exists():
        raise CannotPlayError(
            f"Today's cap of {cap:,} model tokens is spent. It resets at midnight UTC; LEAGUE_DAILY_TOKENS raises it."
        )
