"""A line for each listing: a model's if one has passed the facts gate, and otherwise the template."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from django.utils.text import get_text_list

from broadcast.station.models import Line
from broadcast.station.week import Listing
from house.seasons import running
from house.seasons.standings import finalists
from school.facts.script import Script

MOST_NAMED = 2
BLURBS = {
    "sit-n-go": "One table and rising blinds, until a single player has every chip.",
    "champions": "The pros take on the field, with a seat at the final for the prize.",
    "cash": "The blinds stay put, and a solver prices every decision.",
    "final": "Six seats, earned over a season, and a title to play for.",
    "classroom": "The costliest decision of the day before, taken apart.",
    "rerun": "Episodes from the archive.",
}


class Brief(NamedTuple):
    facts: list[str]
    template: str

    @property
    def hash(self) -> str:
        return hashlib.sha256("\n".join(self.facts).encode()).hexdigest()


def brief(listing: Listing, episodes: list[str], now: datetime) -> Brief:
    """All of it is public already: the grid, released episodes, and seats won in events that have aired."""
    template = BLURBS[listing.kind]
    if episodes and not listing.is_show:
        named = [f"“{title}”" for title in episodes[:MOST_NAMED]] + ["more"] * (len(episodes) > MOST_NAMED)
        template = f"Another look at {get_text_list(named, 'and')}."
    elif listing.kind == "final" and listing.end > now and (season := running.current()) and season.final_set:
        template = f"The title of {season} goes to {get_text_list([one.name for one in finalists(season)], 'or')}."
    repeat = ["It repeats games that were played earlier."] * (not listing.is_show)
    return Brief([f"The programme is {listing.title}.", "The game is no-limit hold'em.", *repeat, template], template)


def scripts(briefs: list[Brief]) -> list[Script]:
    written = Line.objects.exclude(text="").in_bulk({one.hash for one in briefs})
    return [
        Script(line.text, line.model) if (line := written.get(one.hash)) else Script(one.template) for one in briefs
    ]
