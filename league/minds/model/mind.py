import time
from dataclasses import replace

from engine.dealer import CommittedHand
from engine.errors import InputError
from engine.log.events import Event
from engine.memory import Memory
from engine.observation import Observation, observe
from engine.rules.betting import Legal
from engine.rules.structure import cash
from league.minds.answers import UNREADABLE, Reading, decision_from, interpret
from league.minds.mind import CannotPlayError, Decision, Mind, Turn
from league.minds.model import tokens
from league.minds.model.client import ask
from league.minds.model.endpoint import Endpoint, endpoint_for
from league.minds.model.prompt import prompt_for
from league.minds.model.trace import TROUBLES, ModelCall
from league.minds.replies import Answer, read_reply

SECOND_TRY_NEEDS_S = 1.0
RESTART = "A running league reads its settings only when it starts."


class ModelMind(Mind):
    def __init__(self, model: str, slot: int | None = None, persona: str = "", address: str = "") -> None:
        try:
            self.endpoint = endpoint_for(model, slot)
        except InputError as error:  # The settings changed after the game opened.
            raise CannotPlayError(f"{error} {RESTART}") from None
        if address not in ("", self.endpoint.fingerprint):
            raise CannotPlayError(f"{model} was seated at another address than the one now set. {RESTART}")
        self.persona = persona

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        return consult(self.endpoint, self.persona, observation, turn)

    def warm(self, turn: Turn) -> Decision:
        """A trial decision loads the model and teaches the client its dialect, off the clock."""
        decision = self.decide(trial_observation(), turn)
        # One unreadable answer says little; an endpoint that fails will fail every hand.
        return replace(decision, trouble=decision.trouble if decision.trouble in TROUBLES.values() else "")


def consult(endpoint: Endpoint, persona: str, observation: Observation, turn: Turn) -> Decision:
    tokens.check_cap()
    prompt = prompt_for(observation, persona)
    calls = ask(endpoint, prompt, turn)
    reading = _read(calls[-1], observation.legal)
    if reading.objection and turn.deadline - time.monotonic() > SECOND_TRY_NEEDS_S:
        said = (calls[-1].tool_arguments or calls[-1].content or calls[-1].reasoning)[-1000:]
        again = [
            {"role": "assistant", "content": said},
            {"role": "user", "content": f"{reading.objection} Answer again."},
        ]
        calls += ask(endpoint, replace(prompt, messages=[*prompt.messages, *again]), turn)
        second = _read(calls[-1], observation.legal)
        if second.how != "fallback":
            reading = second._replace(note=", ".join(filter(None, ["was asked again", second.note])))
    traces: list[Event] = [*calls]
    return decision_from(reading, traces)


def trial_observation() -> Observation:
    structure = cash(1)
    return observe("cash", CommittedHand(structure, structure.first_hand(6), "trial").events, Memory())


def answer_in(call: ModelCall) -> Answer | None:
    finished = not call.failure and call.finish_reason != "length"
    return read_reply(call.tool_arguments) or read_reply(call.content, call.reasoning if finished else "")


def trouble_with(call: ModelCall) -> str:
    """Why a call held no answer."""
    if call.failure:
        return TROUBLES[call.failure]
    return "it ran out of tokens before it answered" if call.finish_reason == "length" else UNREADABLE


def _read(call: ModelCall, legal: Legal) -> Reading:
    answer = answer_in(call)
    return interpret(answer, legal) if answer else Reading(legal.default, "fallback", note=trouble_with(call))
