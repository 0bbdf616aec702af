"""Tell an endpoint that is down from a model that gave a bad answer, wherever a result will be quoted."""

from dataclasses import replace

from engine.dealer import CommittedHand
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules.structure import cash
from league.minds.mind import CannotPlayError, Decision, Mind, Turn
from league.minds.model.trace import TROUBLES, Failure, ModelCall

# These can be the spot's doing: some servers fail on their own model's output, or refuse one prompt.
CHOKES: tuple[Failure, ...] = ("provider", "moderation", "context")


class OutageError(CannotPlayError):
    """No answer came, and that says nothing of how the mind plays."""

    def __init__(self, calls: list[ModelCall]) -> None:
        self.calls, self.failure = calls, calls[-1].failure or "provider"
        super().__init__(f"A seat has no answer: {TROUBLES[self.failure]}.")


class PatientMind(Mind):
    """Raises OutageError where a table would play the default. Running out of time is still the mind's own doing."""

    def __init__(self, mind: Mind) -> None:
        self.mind = mind

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        decision = self.mind.decide(observation, turn)
        traces = decision.traces
        if _failure(decision) in CHOKES:
            # It stands only if the endpoint answers another spot, and then fails on this one again.
            trial = self.mind.decide(trial_observation(), turn)
            traces = [*traces, *trial.traces]
            if _failure(trial):
                raise OutageError(ev.each(traces, ModelCall))
            decision = self.mind.decide(observation, turn)
            traces += decision.traces
        if _failure(decision) not in (None, "timeout", *CHOKES):
            raise OutageError(ev.each(traces, ModelCall))
        return replace(decision, traces=traces)

    def warm(self, turn: Turn) -> Decision | None:
        trial = self.mind.warm(turn)
        if trial and _failure(trial):
            raise OutageError(ev.each(trial.traces, ModelCall))
        return trial


def trial_observation() -> Observation:
    structure = cash(1)
    return observe("cash", CommittedHand(structure, structure.first_hand(6), "trial").events, Memory())


def _failure(decision: Decision) -> Failure | None:
    calls = ev.each(decision.traces, ModelCall)
    return calls[-1].failure if calls and decision.how == "fallback" else None
