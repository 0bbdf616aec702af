import time
from dataclasses import replace
from typing import Any

import msgspec

from engine.errors import InputError
from engine.log.events import Event
from engine.observation import Observation
from engine.rules.betting import Legal
from league.minds.answers import Reading, decision_from, interpret
from league.minds.arena import asking
from league.minds.claims import claims_in
from league.minds.mind import CannotPlayError, Decision, Mind, Turn
from league.minds.model import tokens
from league.minds.model.client import answer_in, ask, fields_of, trouble_with
from league.minds.model.endpoint import JEV_PROTOCOLS, Endpoint, endpoint_for
from league.minds.model.prompt import PROMPT_VERSION, briefed, prompt_for
from league.minds.model.style import PLAIN, Sampling, Style
from league.minds.model.trace import TROUBLES, ModelCall
from league.minds.model.wire import load_sdk
from league.minds.outage import trial_observation

SECOND_TRY_NEEDS_S = 1.0
RESTART = "A running league reads its settings only when it starts."


class ModelMind(Mind):
    def __init__(
        self,
        model: str,
        slot: int | None = None,
        persona: str = "",
        address: str = "",
        style: dict[str, Any] | None = None,
        sampling: dict[str, Any] | None = None,
    ) -> None:
        try:
            self.endpoint = replace(endpoint_for(model, slot), sampling=msgspec.convert(sampling or {}, Sampling))
        except InputError as error:  # The settings changed after the game opened.
            raise CannotPlayError(f"{error} {RESTART}") from None
        if address not in ("", self.endpoint.fingerprint):
            raise CannotPlayError(f"{model} was seated at another address than the one now set. {RESTART}")
        self.persona, self.style = persona, msgspec.convert(style or {}, Style)
        load_sdk()

    @property
    def prompt_version(self) -> str:
        return asking.PROMPT_VERSION if _from_a_menu(self.endpoint, self.style) else PROMPT_VERSION

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        return consult(self.endpoint, self.persona, observation, turn, self.style)

    def warm(self, turn: Turn) -> Decision:
        """A trial decision loads the model and teaches the client its dialect, off the clock."""
        decision = self.decide(trial_observation(), turn)
        # One unreadable answer says little; an endpoint that fails will fail every hand.
        return replace(decision, trouble=decision.trouble if decision.trouble in TROUBLES.values() else "")


def consult(endpoint: Endpoint, persona: str, observation: Observation, turn: Turn, style: Style = PLAIN) -> Decision:
    tokens.check_cap()
    if _from_a_menu(endpoint, style):
        return asking.Asking(endpoint, persona, style, observation, turn).decision()
    prompt = briefed(prompt_for(observation, persona, style), turn.briefing)
    calls = ask(endpoint, prompt, turn)
    reading, answered = _read(calls[-1], observation.legal), calls[-1]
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
    return replace(decision_from(reading, traces), claims=claims_in(fields_of(answered, "action"), observation.legal))


def _from_a_menu(endpoint: Endpoint, style: Style) -> bool:
    return style.decisions != "free" or endpoint.protocol in JEV_PROTOCOLS  # Jev has no other way to answer.


def _read(call: ModelCall, legal: Legal) -> Reading:
    answer = answer_in(call)
    return interpret(answer, legal) if answer else Reading(legal.default, "fallback", note=trouble_with(call))
