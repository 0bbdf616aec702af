from collections.abc import Sequence
from datetime import datetime
from zlib import crc32

from engine.log import events as ev

SITE = "Agent Poker League"


class History:
    """One finished hand, as an audience saw it, ready to be written in another format."""

    def __init__(self, opening: ev.GameOpened, events: Sequence[ev.Event], dealt_at: datetime) -> None:
        self.opening, self.events, self.dealt_at = opening, events, dealt_at
        self.setup = ev.each(events, ev.HandOpened)[0].setup
        self.names = [player.name for player in opening.players]
        self.holes = {event.seat: event.cards for event in ev.each(events, ev.HoleCards)}
        self.awards = ev.each(events, ev.PotAwarded)
        self.tournament = opening.structure.kind != "cash"
        # Trackers want digits, and tell hands apart by them.
        self.game_number = crc32(opening.game.encode()) % 10**8 + 10**8
        self.hand_number = self.game_number * 10**6 + self.setup.number
