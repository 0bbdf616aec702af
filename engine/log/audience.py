"""The one filter between the log and every reader. What it does not recognise, it withholds."""

from collections.abc import Iterable

from msgspec import Struct

from engine.log.events import TYPES, Event, Scope


class Audience(Struct, frozen=True):
    scopes: frozenset[Scope]
    seat: int | None = None  # Whose own `seat` events are also seen.

    def sees(self, event: Event) -> bool:
        if event.scope == "seat" and self.seat is not None and getattr(event, "seat", None) == self.seat:
            return True
        return self.sees_every(event.tag())

    def sees_every(self, tag: str) -> bool:
        return tag in TYPES and TYPES[tag].scope in self.scopes

    def filter(self, events: Iterable[Event]) -> list[Event]:
        return [event for event in events if self.sees(event)]


RAIL = Audience(frozenset({"public"}))
SHOW = Audience(frozenset({"public", "seat", "show"}))
HOUSE = Audience(frozenset({"public", "seat", "show", "house"}))


def chair(seat: int) -> Audience:
    return Audience(RAIL.scopes, seat)
