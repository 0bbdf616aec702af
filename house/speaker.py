"""Put a question to a model, through the table's own client and reply reader."""

import time
from collections.abc import Callable
from typing import Any

from django.conf import settings

from house.questions import Question, Reply
from league.minds.answers import ILLEGAL, aired
from league.minds.mind import Turn
from league.minds.model import tokens
from league.minds.model.client import Prompt, answer_in, ask, trouble_with
from league.minds.model.dialect import Form
from league.minds.model.mind import ModelMind
from league.minds.replies import VERBS

RULES = """\
All chips are play money. Choose one of the actions you are given. Answer with one JSON object and nothing else:
{"action": ..., "amount": ..., "reason": ...}
"amount" is a whole number where the action needs one, and otherwise null. "reason" is one or two short sentences."""


class ModelSpeaker:
    def __init__(self, **recipe: Any) -> None:
        self.mind = ModelMind(**recipe)
        self.model = self.mind.endpoint.model

    def answer(self, question: Question, alive: Callable[[], None]) -> Reply:
        tokens.check_cap()
        turn = Turn(0, "", time.monotonic() + settings.LEAGUE_CLOCK_S + settings.LEAGUE_BANK_S, lambda _: alive())
        call = ask(self.mind.endpoint, self._prompt(question), turn)[-1]
        answer = answer_in(call)
        if answer is None:
            return Reply("", 0, trouble_with(call), "fallback")
        # The reader knows a bet as a raise.
        action = next((one for one in question.actions if _plain(VERBS.get(one, one)) == _plain(answer.verb)), None)
        if action is None:
            return Reply("", 0, ILLEGAL, "fallback")
        if (amounts := question.actions[action]) is None:
            return Reply(action, 0, aired(answer.reason), answer.how)
        if answer.amount is None or answer.amount < amounts[0]:
            return Reply("", 0, "it gave no usable amount", "fallback")
        return Reply(action, min(answer.amount, amounts[-1]), aired(answer.reason), answer.how)

    def _prompt(self, question: Question) -> Prompt:
        properties = {
            "action": {"type": "string", "enum": list(question.actions)},
            "amount": {"type": ["integer", "null"]},
            "reason": {"type": "string"},
        }
        schema = {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}
        offered = [
            f"{action} (amount {amounts[0]} to {amounts[-1]})" if amounts else action
            for action, amounts in question.actions.items()
        ]
        messages = [
            {"role": "system", "content": f"{self.mind.persona}\n\n{RULES}".strip()},
            {"role": "user", "content": f"{question.text}\nActions: {'; '.join(offered)}."},
        ]
        return Prompt(question.version, messages, Form("act", "Give your answer.", schema))


def _plain(action: str) -> str:
    return "".join(filter(str.isalnum, action.lower()))
