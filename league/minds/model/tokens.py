"""The daily cap on model tokens, shared by every process."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from league import rows
from league.minds.mind import CannotPlayError


class TokenDay(models.Model):
    day = models.DateField(primary_key=True, help_text="In UTC.")
    tokens = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["-day"]

    def __str__(self) -> str:
        return f"{self.day}: {self.tokens:,} tokens"


def spend(tokens: int) -> None:
    sql = """INSERT INTO league_tokenday (day, tokens) VALUES (%s, %s)
             ON CONFLICT (day) DO UPDATE SET tokens = league_tokenday.tokens + excluded.tokens"""
    rows.execute(sql, [timezone.now().date().isoformat(), tokens])


def have_reached(count: int) -> bool:
    today = timezone.now().date().isoformat()
    return not count or bool(
        rows.select("SELECT 1 FROM league_tokenday WHERE day = %s AND tokens >= %s", [today, count])
    )


def check_cap() -> None:
    if have_reached(cap := settings.LEAGUE_DAILY_TOKENS):
        raise CannotPlayError(
            f"Today's cap of {cap:,} model tokens is spent. It resets at midnight UTC; LEAGUE_DAILY_TOKENS raises it."
        )
