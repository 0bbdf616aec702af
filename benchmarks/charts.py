"""Compiled chart play, with commitments and the tape: python -m benchmarks.charts"""

import time
from random import Random

from engine.charts.styles import draw_style, styled
from engine.deck import fresh_seed
from engine.rules.structure import Stakes
from engine.tapes.recorder import Recorder
from engine.tournament.director import Director
from engine.tournament.format import Format, rising_blinds

rng = Random(1)
charts = [styled(draw_style(rng)) for _ in range(1000)]


def six_handed(hands: int) -> tuple[float, int]:
    """Stacks go back to 100 big blinds after every batch and every bust, so that each hand has six players."""
    started = time.process_time()
    director = Director(Format(10_000, (Stakes(50, 100),), hands), 6, fresh_seed())
    recorder = Recorder(director, charts[:6])
    while director.hands < hands:
        recorder.play_on()
        director.stacks[:] = 10_000
    stored = len(recorder.tape), recorder.digest
    return time.process_time() - started, stored[0]


def event(players: int) -> tuple[int, float]:
    started = time.process_time()
    director = Director(Format(10_000, rising_blinds(10_000, players), 10), players, fresh_seed())
    Recorder(director, charts[:players]).play_out()
    return director.hands, time.process_time() - started


six_handed(100)
runs = sorted(six_handed(100_000) for _ in range(5))
print(
    f"{100_000 / runs[2][0]:,.0f} six-handed hands a CPU-second (median of five), {runs[2][1] / 100_000:.0f} bytes each"
)
for players in (100, 1000):
    print("{:,} players: {:,} hands in {:.3f} CPU-seconds".format(players, *event(players)))
