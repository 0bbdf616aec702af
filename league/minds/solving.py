"""The minds that solve for themselves. They solve to a target, off the clock, so that a seeded game repeats."""

import time
from collections.abc import Callable, Sequence
from threading import Semaphore

from engine.charts.chart import parse_chart
from engine.charts.play import pick
from engine.grades import mix_of
from engine.log.events import Drawn, Event, Layer, Verdict
from engine.observation import Observation
from engine.rules.betting import Action
from league.minds.mind import HEARTBEAT_S, Decision, Mind, Turn
from solver.book.verdicts import playing_verdict, solvable
from solver.icm import ladder_for
from solver.layers.decide import decide

SOLVING = Semaphore(8)  # Each solve holds its tree in memory, and a worker has a thread for every table.


class BookMind(Mind):
    def decide(self, observation: Observation, turn: Turn) -> Decision:
        verdict = _verdict(observation, ladder_for(observation.game), turn)
        mix = mix_of(verdict.lines)
        action, source = pick(mix, turn.seed), "The public chart" if verdict.error is None else "The Book"
        thought = f"{source} takes this line {mix[action]:.0%} of the time."
        return Decision(action, thought, "solver", traces=_traces(verdict, mix), mix=mix)


class EngineMind(Mind):
    def __init__(self, layers: Sequence[Layer], tuning: str = "") -> None:
        self.layers, self.tuning = layers, parse_chart(tuning) if tuning else None

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        # Before the flop it starts from the tables that count chips, since the pressure layer adds the ladder.
        verdict = _verdict(observation, ladder_for(observation.game) if observation.board else (), turn)
        receipt, mix = decide(observation, verdict, turn.seed, self.layers, self.tuning)
        return Decision(receipt.action, receipt.reason, "solver", traces=[*_traces(verdict, mix), receipt], mix=mix)


def _verdict(observation: Observation, ladder: tuple[float, ...], turn: Turn) -> Verdict:
    beat, room = _heartbeat(turn), SOLVING if solvable(observation) else Semaphore()
    while not room.acquire(timeout=HEARTBEAT_S):
        beat()
    try:
        return playing_verdict(observation, ladder, beat)
    finally:
        room.release()


def _traces(verdict: Verdict, mix: dict[Action, float]) -> list[Event]:
    """A finished solve is worth showing; anything less is on the table already."""
    solved = [] if verdict.exploitability is None else [verdict]
    return [*solved, Drawn(verdict.seat, tuple(mix.items()))] if len(mix) > 1 else [*solved]


def _heartbeat(turn: Turn) -> Callable[[], None]:
    beat_at = time.monotonic()

    def beat() -> None:
        nonlocal beat_at
        if time.monotonic() - beat_at > 5 * HEARTBEAT_S:
            beat_at = time.monotonic()
            turn.thinking("")

    return beat
