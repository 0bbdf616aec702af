"""How a model is asked. Each of these moves scores, so each is part of a seat's recipe and a run's manifest."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from engine.errors import InputError
from league import environment as env

Track = Literal["raw", "strategy"]
Decisions = Literal["free", "flat", "hierarchical"]
View = Literal["prose", "canonical_json", "compact_json", "markdown"]
CHOICES = {"track": get_args(Track), "decisions": get_args(Decisions), "view": get_args(View)}


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    track: Track = "raw"  # `strategy` names the seat's hand for it.
    decisions: Decisions = "free"  # Any amount; one pick from a menu; or a family and then a size.
    view: View = "prose"
    sizes: Annotated[int, Meta(ge=1, le=6)] = 4  # The most that a menu offers.
    quiz: bool = False  # After the flop it is also asked what it holds, and what its rival does.
    probabilities: bool = False  # It is also asked how often it would take each action.

    def __str__(self) -> str:
        sizes = f", {self.sizes} size{'s' * (self.sizes > 1)}" * (self.sizes != Style().sizes)
        return f"{self.track}, {self.decisions}{sizes}, {self.view}"


class Sampling(Struct, frozen=True, forbid_unknown_fields=True):
    temperature: float = 0.7
    reasoning_effort: str = ""
    max_tokens: int = 0  # Without one, the budget grows until the model has room to think.


PLAIN = Style()


def table_style(**chosen: str | None) -> Style:
    """What was chosen, and otherwise what LEAGUE_TRACK, LEAGUE_DECISIONS and LEAGUE_VIEW say."""
    given = {name: chosen.get(name) or env.text(f"LEAGUE_{name.upper()}") for name in CHOICES}
    for name, value in given.items():
        if value and value not in CHOICES[name]:
            raise InputError(f"LEAGUE_{name.upper()} is {value!r}; it must be one of {', '.join(CHOICES[name])}.")
    return msgspec.convert({name: value for name, value in given.items() if value}, Style)
