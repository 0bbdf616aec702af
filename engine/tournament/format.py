from typing import Annotated

from msgspec import Meta, Struct

from engine.rules.betting import MAX_CHIPS
from engine.rules.structure import Count, Stakes

STEPS = (10, 15, 20, 30, 40, 60, 80)
MOST_ENTRANTS = 5000


class Format(Struct, frozen=True):
    """A round is one hand at every table. A cash table is a format with one level and a limit on its rounds."""

    stack: Annotated[int, Meta(ge=1, le=MAX_CHIPS)]
    levels: Annotated[tuple[Stakes, ...], Meta(min_length=1)]
    rounds_per_level: Count
    seats: int = 6
    re_entry_rounds: int = 0  # A player who busts in one of the first so many may enter again.
    survivors: Count = 1  # A satellite stops when only its winners are left.
    round_limit: Count | None = None


def rising_blinds(stack: int, entries: int) -> tuple[Stakes, ...]:
    """From 50/100, with a big-blind ante from 100/200, until the big blind would cover every chip in play."""
    big_blinds = [step * 10**power for power in range(1, len(str(stack * entries))) for step in STEPS]
    return tuple(Stakes(big // 2, big, big if big >= 200 else 0, big >= 200) for big in big_blinds)
