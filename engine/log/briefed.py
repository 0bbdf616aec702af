from engine.log.events import Event, register
from engine.rules.betting import Verb


@register
class Briefed(Event, frozen=True, tag="briefed"):
    """What a pro's model had before it for the decision that follows, besides its observation."""

    scope = "show"
    seat: int
    persona: int  # Its version.
    notes: int = 0  # Recalled from its notebook.
    seal: str = ""  # Of its own book, if it has one.
    own_line: Verb | None = None  # What that book does most here,
    own_share: float | None = None  # and how often it takes the action that was chosen.
    overruled: bool = False
