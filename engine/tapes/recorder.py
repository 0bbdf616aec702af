"""Play a director's rounds from charts, and keep the tape."""

import hashlib
from collections.abc import Sequence
from functools import cache

import numpy as np

from engine import deck
from engine.charts.chart import machine
from engine.charts.folio import Folio, bind, folio
from engine.dice import dice_from
from engine.tapes import loop, tape
from engine.tournament.director import Director
from engine.tournament.format import Format, rising_blinds

BATCH_HANDS = 64  # Decks are made ahead of the play, and the last few of a game go unused.


class Recorder:
    def __init__(self, director: Director, charts: Sequence[Folio]) -> None:
        self.director, self.charts = director, bind(charts)
        self.shoe, self.dice = deck.Shoe(director.seed), dice_from(deck.derive(director.seed, "mix"))
        self.scratch = np.empty(loop.SCRATCH_SHAPE, dtype=np.int64)
        self.reel = np.empty(max(BATCH_HANDS, len(director.seats)) * loop.MOST_HAND_BYTES, dtype=np.uint8)
        self.records = bytearray()

    def play_on(self, most_rounds: int = BATCH_HANDS) -> None:
        """Play until somebody busts or the blinds change, at most. The director's `close_round` comes next."""
        director, tables = self.director, len(self.director.seats)
        rounds = min(most_rounds, director.rounds_left_in_level, max(1, BATCH_HANDS // tables))
        rounds, length = loop.play_rounds(
            director.seats,
            director.buttons,
            director.stacks,
            director.started_with,
            director.stakes.array(),
            self.shoe.take(director.hands, rounds * tables),
            *self.charts,
            self.dice,
            self.scratch,
            self.reel,
        )
        director.count(rounds)
        self.records += self.reel.data[:length]

    def play_out(self, re_entries: Sequence[int] = ()) -> None:
        """Play to the end. Each entrant re-enters up to this many times, while the event allows it."""
        director = self.director
        while not director.over:
            self.play_on()
            willing = director.may_re_enter if re_entries else []
            director.close_round([entrant for entrant in willing if director.re_entries[entrant] < re_entries[entrant]])

    @property
    def tape(self) -> bytes:
        return tape.pack(bytes(self.records))

    @property
    def digest(self) -> str:
        """Of every hand's commitment, then of all that was played. The seed and the charts fix it."""
        return hashlib.sha256(b"".join([*self.shoe.commitments[: self.director.hands], self.records])).hexdigest()


@cache
def load_kernels() -> None:
    """Compile or load the loop ahead of time, so that nobody waits on it with a lock held."""
    director = Director(Format(10_000, rising_blinds(10_000, 2), 1), 2, "warm-up")
    director.deal()
    Recorder(director, [folio(machine().cells)] * 2).play_on()
