"""A settled room as an audience may see it. Every reader of a tape or a room's seed starts here."""

from typing import NamedTuple

from engine.log import events as ev
from engine.log.audience import SHOW, Audience, sealing
from engine.rules.structure import Structure
from engine.tapes.tape import Tape
from house.floor.models import Room
from solver.equity import with_win_chances


class FloorHand(NamedTuple):
    opening: ev.GameOpened
    events: list[ev.Event]  # Already filtered: nothing sealed is among them.
    table: int


class Record:
    def __init__(self, room: Room) -> None:
        self.room, self.sittings = room, list(room.sittings.select_related("resident").order_by("entrant"))
        self.tape = Tape(bytes(room.tape)) if room.tape else None
        self.sealed = any(sitting.resident.sealed for sitting in self.sittings)

    @property
    def seed(self) -> str:
        """Empty until it may be revealed."""
        return self.room.seed if self.room.settled and not self.sealed else ""

    def hand(self, number: int, who: Audience = SHOW, chances: bool = False) -> FloorHand:
        """The ordinary events. At a single table the seats never change; in an event they are those dealt in."""
        if self.tape is None or not 1 <= number <= len(self.tape):
            raise LookupError(f"{self.room} has no hand {number}.")
        taped, offer = self.tape.hand(number), self.room.offer
        seated = self.tape.hand(1).seated if offer.one_table else taped.seated
        stack = self.tape.hand(1).players[0][2]
        # Only a sit-n-go's table knows its own places.
        structure = Structure("sit-n-go" if offer.game == "sit-n-go" else "cash", stack, (taped.stakes,))
        residents = [self.sittings[entrant].resident for entrant in seated]
        sealed = tuple(seat for seat, one in enumerate(residents) if one.sealed and seated[seat] in taped.seated)
        players, room = tuple(resident.player for resident in residents), self.room
        opening = ev.GameOpened(
            ev.LOG_VERSION, f"room-{room.id}", players, structure, room.commitment, room.seed_chosen, sealed
        )
        rulings = taped.expand(structure, room.seed, seated).events
        events = with_win_chances(rulings) if chances else rulings
        return FloorHand(opening, sealing(who, sealed).filter(events), taped.table)
