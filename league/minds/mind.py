"""The one interface between a table and whatever sits at it."""

import re
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import TypeVar

from engine.log.events import Event, How
from engine.observation import Observation
from engine.rules.betting import Action
from league.minds.claims import Claims

Result = TypeVar("Result")
Alive = Callable[[], object]  # Called all the while that a model thinks. It may raise, to stop the call.
HEARTBEAT_S = 0.2
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class CannotPlayError(Exception):
    """The mind may not be asked just now. The table pauses, and shows this message."""


@dataclass(frozen=True)
class Turn:
    """What the table lends a mind for one decision."""

    seat: int
    seed: str  # Mixed strategies draw from it, so that a seeded game repeats.
    deadline: float  # On the monotonic clock.
    thinking: Callable[[str], None] = lambda draft: None
    briefing: str = ""  # For a pro's model: its own notes, and a line from its own book.

    def wait_for(self, answer: Future[Result], draft: Callable[[], str] = str) -> Result:
        """Wait, telling the table all the while that the seat is alive and what it has thought so far."""
        try:
            while not wait([answer], HEARTBEAT_S).done:
                self.thinking(printable(draft()))
            return answer.result()
        finally:
            answer.cancel()


@dataclass(frozen=True)
class Decision:
    action: Action
    thought: str
    how: How
    note: str = ""
    trouble: str = ""  # For a fallback, the cause in a few words.
    traces: list[Event] = field(default_factory=list)
    solving_s: float = 0  # Time spent in a solve, which is off the clock.
    mix: dict[Action, float] = field(default_factory=dict)  # What the action was drawn from, where the house knows.
    claims: Claims = field(default_factory=Claims)


class Mind:
    def decide(self, observation: Observation, turn: Turn) -> Decision:
        """Always a legal action, by the turn's deadline."""
        raise NotImplementedError

    def warm(self, turn: Turn) -> Decision | None:
        """Get ready for the first hand. Returns the trial decision, if it made one."""
        return None


def printable(text: str) -> str:
    """Outside text without what a database, a terminal, XML or UTF-8 would choke on, or what reverses a line."""
    return UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text.replace("\r", ""))
