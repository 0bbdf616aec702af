"""The table clock: timed levels, pauses, holds and breaks. It is told the time, and each change is an event."""

from typing import Literal

from msgspec import Struct

from engine.errors import InputError
from engine.log.events import ClockChange, ClockSet

Order = Literal["pause", "resume", "hold", "release", "break"]
BREAK_S = 300


class Reading(Struct, frozen=True):
    state: Literal["running", "held", "paused", "break"]
    left_s: float | None  # Of the break, or else of a timed level.
    break_next: bool = False


class Clock(Struct):
    """Times are in seconds. Without a `level_s` the hands count the levels, and it only pauses and breaks."""

    level_s: float = 0
    level: int = 1
    left_s: float = 0
    break_s: float = 0
    at: float = 0  # When those two were last right, or 0 before the first hand.
    held: bool = False
    paused: bool = False
    on_break: bool = False

    @property
    def stopped(self) -> bool:
        return self.paused or self.on_break

    def reading(self, now: float) -> Reading:
        left_s, break_s = self._left(now)
        if self.on_break and not self.paused:
            return Reading("break", round(break_s, 1))
        state: Literal["running", "held", "paused"] = "paused" if self.paused else "held" if self.held else "running"
        return Reading(state, round(left_s, 1) if self.level_s else None, break_s > 0)

    def obey(self, order: Order, now: float, break_s: float = BREAK_S) -> ClockSet:
        """A pause stops play before the next action, and a break after the hand. A hold stops only the level."""
        if refusal := self._refusal(order):
            raise InputError(refusal)
        self.left_s, self.break_s = self._left(now)
        self.at = self.at and now
        if order in ("hold", "release"):
            self.held = order == "hold"
        elif order == "break":
            self.break_s = break_s
        elif order == "pause" or self.paused:
            self.paused = order == "pause"
        else:
            self.break_s, self.on_break = 0, False
        return self._said(order)

    def between_hands(self, now: float) -> list[ClockSet]:
        """Call it before each deal, which must wait if the clock is then `stopped`."""
        if self.paused:
            return []
        said, starting = [], not self.at
        (self.left_s, self.break_s), self.at = self._left(now), now
        if self.on_break != (self.break_s > 0):
            self.on_break = not self.on_break
            said.append(self._said("break begins" if self.on_break else "break ends"))
        if self.level_s and (starting or not (self.left_s or self.held or self.on_break)):
            # One level at a time, each with its whole length, so that a server that was down skips none.
            self.level, self.left_s = self.level + (not starting), self.level_s
            said.insert(0 if self.on_break else len(said), self._said("level"))
        return said

    def _left(self, now: float) -> tuple[float, float]:
        if not self.at:
            return self.level_s, self.break_s
        passed = 0 if self.paused else max(0, now - self.at)
        if self.on_break:
            return self.left_s, max(0, self.break_s - passed)
        return self.left_s if self.held else max(0, self.left_s - passed), self.break_s

    def _refusal(self, order: Order) -> str:
        refusals = {
            "pause": self.paused and "The clock is already paused.",
            "resume": not (self.paused or self.break_s or self.on_break) and "The clock is not paused or on a break.",
            "hold": (not self.level_s and "Hands count this game's levels, so there is no time to hold.")
            or (self.held and "The level is already held."),
            "release": not self.held and "The level is not held.",
            "break": self.break_s and "A break has already been called.",
        }
        return refusals[order] or ""

    def _said(self, change: ClockChange) -> ClockSet:
        return ClockSet(change, self.level, round(self.left_s), round(self.break_s), self.paused, self.on_break)
