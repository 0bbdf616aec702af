"""The minds that solve for themselves. They solve to a target, off the clock, so that a seeded game repeats."""

import time
from collections.abc import Callable, Sequence

from engine.charts.chart import parse_chart
from engine.log.events import Event, Layer, Verdict
from engine.observation import Observation
from league.minds.mind import HEARTBEAT_S, Decision, Mind, Turn
from solver.book.verdicts import playing_verdict
from solver.icm import ladder_for
from solver.layers.decide import as_mixed, decide


class BookMind(Mind):
    def decide(self, observation: Observation, turn: Turn) -> Decision:
        verdict = playing_verdict(observation, ladder_for(observation.game), _heartbeat(turn))
        action = as_mixed(verdict.lines, turn.seed)
        share = next(line.frequency for line in verdict.lines if (line.verb, line.to) == (action.verb, action.to))
        source = "The public chart" if verdict.error is None else "The Book"
        return Decision(action, f"{source} takes this line {share:.0%} of the time.", "solver", traces=_solved(verdict))


class EngineMind(Mind):
    def __init__(self, layers: Sequence[Layer], tuning: str = "") -> None:
        self.layers, self.tuning = layers, parse_chart(tuning) if tuning else None

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        # Before the flop it starts from the tables that count chips, since the pressure layer adds the ladder.
        verdict = playing_verdict(
            observation, ladder_for(observation.game) if observation.board else (), _heartbeat(turn)
        )
        receipt = decide(observation, verdict, turn.seed, self.layers, self.tuning)
        return Decision(receipt.action, receipt.reason, "solver", traces=[*_solved(verdict), receipt])


def _solved(verdict: Verdict) -> list[Event]:
    """A finished solve is worth showing; anything less is on the table already."""
    return [] if verdict.exploitability is None else [verdict]


def _heartbeat(turn: Turn) -> Callable[[], None]:
    beat_at = time.monotonic()

    def beat() -> None:
        nonlocal beat_at
        if time.monotonic() - beat_at > 5 * HEARTBEAT_S:
            beat_at = time.monotonic()
            turn.thinking("")

    return beat
