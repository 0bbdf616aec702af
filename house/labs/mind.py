from collections.abc import Iterable

import msgspec

from engine.log import events as ev
from engine.observation import Observation
from house.labs.models import Lab, Trace
from league.minds.answers import fallback
from league.minds.chart import ChartMind
from league.minds.mind import CannotPlayError, Decision, Mind, Turn
from league.minds.model.mind import consult
from league.minds.model.trace import ModelCall
from school.bench.limits import Limits


class LabMind(Mind):
    """Asked as any model is. Its own standing prompt is its persona, and its own book adds one line."""

    def __init__(self, lab: int, purpose: str = "table") -> None:
        self.lab_id, self.purpose = lab, purpose

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        lab = Lab.objects.get(id=self.lab_id)  # Afresh each time, so that a withdrawal stops the very next call.
        try:
            endpoint = lab.endpoint
        except CannotPlayError:
            if self.purpose != "table":
                raise
            return fallback(observation.legal, "its sponsor's endpoint may not be called")
        advice = ChartMind(lab.book).decide(observation, turn).thought
        persona = f"{lab.prompt}\n\nYour own book, which you may overrule: {advice}"
        decision = consult(endpoint, persona, observation, turn)
        keep_traces(lab, self.purpose, ev.each(decision.traces, ModelCall))
        return decision


def keep_traces(lab: Lab, purpose: str, calls: Iterable[ModelCall]) -> None:
    limits = Limits(price=None if lab.price_in is None else (lab.price_in, lab.price_out or 0))
    Trace.objects.bulk_create(
        Trace(
            lab=lab,
            purpose=purpose,
            prompt_tokens=call.prompt_tokens,
            completion_tokens=call.completion_tokens,
            cost_usd=limits.cost([call]),
            failed=bool(call.failure),
            call_json=msgspec.json.encode(call).decode(),
        )
        for call in calls
    )
