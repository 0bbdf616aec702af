"""The one filter between the log and every reader. What it does not recognise, it withholds."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.log.events import TYPES, Event, MasterSeedRevealed, Scope, SeedReveal, SeedRevealed

SEEDS = (SeedRevealed.tag(), MasterSeedRevealed.tag())


class Audience(Struct, frozen=True):
    scopes: frozenset[Scope]
    seat: int | None = None  # Whose own `seat` events are also seen.
    sealed: tuple[int, ...] = ()  # Seats on a sealed chart.
    seeds: bool = False  # Revealed seeds are seen too, whatever the scopes.

    def sees(self, event: Event) -> bool:
        if self.sealed and event.scope != "public" and getattr(event, "seat", self.sealed[0]) in self.sealed:
            return False  # Their cards and reasons would give the chart away, as would any seed or win chance.
        if event.scope == "seat" and self.seat is not None and getattr(event, "seat", None) == self.seat:
            return True
        return self.sees_every(event.tag())

    def sees_every(self, tag: str) -> bool:
        return (tag in TYPES and TYPES[tag].scope in self.scopes) or (self.seeds and tag in SEEDS)

    def filter(self, events: Iterable[Event]) -> list[Event]:
        return [event for event in events if self.sees(event)]


RAIL = Audience(frozenset({"public"}))
SHOW = Audience(frozenset({"public", "seat", "show"}))
HOUSE = Audience(frozenset({"public", "seat", "show", "house"}))


def sealing(audience: Audience, seats: tuple[int, ...]) -> Audience:
    return replace(audience, sealed=seats)


def chair(seat: int) -> Audience:
    return Audience(RAIL.scopes, seat)


def in_room(policy: SeedReveal, closed: bool, seat: int | None = None) -> Audience:
    """All that anyone sees of a Room: what is public, their own cards, and the seeds that its policy has released."""
    return Audience(RAIL.scopes, seat, seeds=policy == "public" or (policy == "on_close" and closed))
