"""The two Jev protocols, which take a state and multiple-choice questions in place of a chat."""

import json
from typing import Any

import httpx2
import msgspec
from msgspec import Struct, field

from league.minds.model.dialect import Form
from league.minds.model.endpoint import Endpoint
from league.minds.model.wire import Reply, Usage, client

QUESTION_NAMES = {"actionId": "action", "actionFamily": "action_family", "sizeId": "bet_size"}
FIELD_NAMES = {question: name.lower() for name, question in QUESTION_NAMES.items()}
FLAT_EXTRAS = {
    "aggression": {
        "type": "score",
        "instructions": "How aggressively should this spot be played?",
        "criteria": ["Give up", "Passively", "In between", "Aggressively", "With everything"],
    },
    "bluff_spot": {"type": "noul", "instructions": "Is this a good spot for a bluff?"},
}


class JevUsage(Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None


class Response(Struct):
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)
    usage: JevUsage | None = None
    error: Any = None


def request_for(endpoint: Endpoint, form: Form, state: Any, persona: str) -> dict[str, Any]:
    """A question for each of the form's multiple-choice fields. Jev cannot answer the others."""
    questions: dict[str, Any] = {
        QUESTION_NAMES.get(name, name): {
            "type": "choice",
            "instructions": f"{persona}\n\n{schema.get('description', form.description)}".strip(),
            "criteria": form.labels.get(name) or {choice: choice for choice in schema["enum"]},
        }
        for name, schema in form.schema["properties"].items()
        if "enum" in schema
    }
    if "actionId" in form.labels:
        questions |= FLAT_EXTRAS
    if endpoint.protocol == "jev_native" and not isinstance(state, str):
        state = json.dumps(state)
    return {"model": endpoint.model, "state": state, "questions": questions}


async def exchange(endpoint: Endpoint, request: dict[str, Any], reply: Reply) -> None:
    native = endpoint.protocol == "jev_native"
    url = f"{endpoint.url}/systemone" if native else f"{endpoint.url.removesuffix('/v1')}/alpha/decisions"
    sent = await client(endpoint.url, endpoint.key).post(url, body=request, cast_to=httpx2.Response)
    reply.accepted = True
    response = msgspec.json.decode(sent.content, type=Response, strict=False)
    if response.error:
        reply.fail(response.error, None)
    if usage := response.usage:
        reply.usage = Usage(usage.input_tokens, usage.output_tokens, usage.cost)
    reply.content, reply.finish_reason = json.dumps(response.answers), "stop"


def fields_in(content: str) -> dict[str, Any]:
    """The answers, as a chat model would have filled in the form."""
    answers: dict[str, dict[str, Any]] = json.loads(content or "{}")
    fields = {FIELD_NAMES.get(name, name): answer["choice"] for name, answer in answers.items() if "choice" in answer}
    decisive = next((answers[name] for name in FIELD_NAMES if name in answers), {})
    return fields | {"probabilities": decisive.get("probabilities")}
