"""Have a model write the listings' lines, through the facts gate."""

import re
from datetime import datetime, timedelta

from django.conf import settings

from broadcast.overlay import studio
from broadcast.show import orders
from broadcast.station.lines import Brief
from broadcast.station.models import Line
from league import environment as env
from league.minds.cast import cast
from league.minds.lineup import lineup
from league.minds.model import tokens
from league.minds.model.speaker import Speaker
from school.chores.rota import model_at_a_table
from school.facts.gate import Facts
from school.facts.writing import write

MOST_CHARACTERS, ASK_AGAIN_AFTER = 200, timedelta(hours=12)
TASK = "Write one inviting sentence on this programme for a TV guide. Give no time or day, and predict nothing."


class ListingFacts(Facts):
    """A line is written ahead, so it cannot know that anything is live."""

    def objections(self, text: str) -> list[str]:
        return super().objections(text) + re.findall(r"\blive\b", text, re.IGNORECASE)


def write_next(briefs: list[Brief], now: datetime) -> None:
    """One line a call. The table comes first, for the model's time and for the day's tokens."""
    if env.choice("LEAGUE_STATION_LINES", "models", "templates") == "templates":
        return
    if orders.current_show() or model_at_a_table() or tokens.have_reached(settings.LEAGUE_DAILY_TOKENS // 2):
        return
    if not (speaker := next(filter(None, map(Speaker.writing_for, lineup())), None)):
        return
    for one in briefs:
        _, new = Line.objects.get_or_create(facts_hash=one.hash, defaults={"asked_at": now})
        this = Line.objects.filter(facts_hash=one.hash)
        if new or this.filter(text="", asked_at__lt=now - ASK_AGAIN_AFTER).update(asked_at=now):
            facts = ListingFacts(one.facts, (pro.name for pro in cast().values()))
            script = write(speaker, TASK, facts, "", most_characters=MOST_CHARACTERS)
            if studio.censor().text(script.text) == script.text:
                this.update(text=script.text, model=script.model)
            return
