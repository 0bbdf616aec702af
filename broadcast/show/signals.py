"""How the station and the tape hear from the show machine, which imports neither."""

from pathlib import Path
from typing import NamedTuple

from django.dispatch import Signal

between_shows = Signal()  # Twice a second, in the control room. A receiver answers with a `Standby`, or with None.
show_ended = Signal()  # Once, with the `show`, after one that went on air is over.


class Clip(NamedTuple):
    """The relay cuts to it when the name changes, and plays it once."""

    name: str
    path: Path
    start_s: float = 0


class Standby(NamedTuple):
    """The slate is looped whenever the clip is missing or has run out, and when a show loses its picture."""

    slate: Path
    clip: Clip | None = None
