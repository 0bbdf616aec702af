"""The Engine with a model for a voice. The model is told the decision, and cannot change it."""

import time
from collections.abc import Sequence
from dataclasses import replace

from engine.log.events import Event, Layer
from engine.observation import Observation
from league.minds.answers import aired
from league.minds.mind import Decision, Mind, Turn
from league.minds.model import tokens
from league.minds.model.client import answer_in, ask, trouble_with
from league.minds.model.mind import ModelMind
from league.minds.model.prompt import voice_prompt
from league.minds.solving import EngineMind


class VoicedEngine(Mind):
    def __init__(
        self, model: str, slot: int, persona: str, address: str, layers: Sequence[Layer], tuning: str = ""
    ) -> None:
        self.engine, self.voice = EngineMind(layers, tuning), ModelMind(model, slot, persona, address)

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        tokens.check_cap()
        started = time.monotonic()
        decision = replace(self.engine.decide(observation, turn), solving_s=time.monotonic() - started)
        turn = replace(turn, deadline=turn.deadline + decision.solving_s)
        calls = ask(self.voice.endpoint, voice_prompt(observation, self.voice.persona, decision.action), turn)
        answer = answer_in(calls[-1])
        traces: list[Event] = [*decision.traces, *calls]
        if answer and answer.reason.strip():
            note = "the Engine decided, and the model only gives it a voice"
            return replace(decision, thought=aired(answer.reason), note=note, traces=traces)
        trouble = trouble_with(calls[-1])
        return replace(decision, note=f"the Engine's own words, since {trouble}", trouble=trouble, traces=traces)

    def warm(self, turn: Turn) -> Decision:
        return self.voice.warm(turn)
