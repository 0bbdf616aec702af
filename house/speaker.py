"""Put a question to a model, through the table's own client and reply reader."""

from collections.abc import Callable

from house.questions import Question, Reply
from league.minds.answers import ILLEGAL, aired
from league.minds.claims import object_schema
from league.minds.model.client import answer_in, trouble_with
from league.minds.model.dialect import Form
from league.minds.model.speaker import Speaker
from league.minds.replies import VERBS

RULES = """\
All chips are play money. Choose one of the actions you are given. Answer with one JSON object and nothing else:
{"action": ..., "amount": ..., "reason": ...}
"amount" is a whole number where the action needs one, and otherwise null. "reason" is one or two short sentences."""


class ModelSpeaker(Speaker):
    def answer(self, question: Question, alive: Callable[[], None]) -> Reply:
        call = self.call(question.version, RULES, _worded(question), _form(question), alive)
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


def _worded(question: Question) -> str:
    offered = [
        f"{action} (amount {amounts[0]} to {amounts[-1]})" if amounts else action
        for action, amounts in question.actions.items()
    ]
    return f"{question.text}\nActions: {'; '.join(offered)}."


def _form(question: Question) -> Form:
    properties = {
        "action": {"type": "string", "enum": list(question.actions)},
        "amount": {"type": ["integer", "null"]},
        "reason": {"type": "string"},
    }
    return Form("act", "Give your answer.", object_schema(properties))


def _plain(action: str) -> str:
    return "".join(filter(str.isalnum, action.lower()))
