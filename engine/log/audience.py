"""The one filter between the log and every reader. What it does not recognise, it withholds."""

from collections.abc import Iterable

from msgspec import Struct

from engine.log.events import TYPES, Event, Scope


class Audience(Struct, frozen=True):
    scopes: frozenset[Scope]
    seat: int | None = None  # Whose own `seat` events are also seen.
    sealed: tuple[int, ...] = ()  # Seats on a sealed chart.

    def sees(self, event: Event) -> bool:
        if self.sealed and event.scope != "public" and getattr(event, "seat", self.sealed[0]) in self.sealed:
            return False  # Their cards and reasons would give the chart away, as would any seed or win chance.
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


def sealing(audience: Audience, seats: tuple[int, ...]) -> Audience:
    return Audience(audience.scopes, audience.seat, seats)


def chair(seat: int) -> Audience:
    return Audience(RAIL.scopes, seat)
