"""Who sits down with an owner: the owner's own agent or person, and the house minds they may ask for."""

from engine.log.events import Player
from engine.observation import Observation
from league.minds.answers import fallback
from league.minds.cast import cast
from league.minds.kinds import KINDS, Entrant, Kind
from league.minds.lineup import GUEST_COLOURS, entrant_for
from league.minds.mind import Decision, Mind, Turn, printable
from league.rooms.refusals import RefusedError

LABELS = {"remote": "Remote agent", "person": "A person"}
KINDS.update(dict.fromkeys(LABELS, Kind("league.rooms.players.AbsentMind", clocked=False, outside=True, calls_in=True)))


class AbsentMind(Mind):
    def decide(self, observation: Observation, turn: Turn) -> Decision:
        return fallback(observation.legal, "its clock ran out")


def caller(mind: str, name: str, seat: int) -> Player:
    name, emblem = one_line(name)[:40], "person" if mind == "person" else "antenna"
    return Player(name or f"Seat {seat + 1}", GUEST_COLOURS[seat % len(GUEST_COLOURS)], emblem, mind, LABELS[mind])


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def house_minds() -> list[str]:
    return list(dict.fromkeys([*cast(), "machine", "book", "engine"]))


def house_mind(name: str) -> Entrant:
    """Only these: a command line's other minds would let a stranger name a file, an address or a model."""
    if name not in house_minds():
        raise RefusedError(422, "unknown_mind", f"The house minds are {', '.join(house_minds())}.")
    return entrant_for(name)
