"""The one client for every model call: under the token cap, inside one deadline, with each request traced."""

import asyncio
import re
import time
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from league.loop import run
from league.minds.answers import UNREADABLE
from league.minds.mind import Turn, printable
from league.minds.model import jev, tokens
from league.minds.model.dialect import Dialect, Form
from league.minds.model.endpoint import JEV_PROTOCOLS, Endpoint
from league.minds.model.trace import TROUBLES, ModelCall
from league.minds.model.wire import Reply, chat, load_sdk, send
from league.minds.replies import THINK_END, Answer, read_fields, read_reply, thought_so_far

RETRY_WAITS_S = (0.25, 1.0, 3.0)
REFUSALS = ("request", "not_found", "context")
MOST_REQUESTS = 12
DRAFT_CHARACTERS = 300


@dataclass(frozen=True)
class Prompt:
    version: str
    messages: list[dict[str, str]]
    form: Form
    state: Any = None  # For Jev, which takes this and the persona in place of the messages.
    persona: str = ""


@lru_cache(maxsize=256)
def dialect_of(endpoint: Endpoint) -> Dialect:
    return Dialect(endpoint.protocol, endpoint.sampling)


def ask(endpoint: Endpoint, prompt: Prompt, turn: Turn) -> list[ModelCall]:
    """Every request it took; the last holds the outcome. A broken connection is retried, and a bad answer is not."""
    load_sdk()
    dialect, waits, calls = dialect_of(endpoint), iter(RETRY_WAITS_S), list[ModelCall]()
    while True:
        reply, used, started = Reply(), copy(dialect), time.monotonic()
        _request(endpoint, used, prompt, turn, reply)
        calls.append(_trace(endpoint, used, prompt, turn, reply, time.monotonic() - started, len(calls) + 1))
        wait_s: float | None = None
        if dialect != used and (reply.failure in REFUSALS or _thought_too_long(reply)):
            wait_s = 0  # A call beside this one has met the same trouble, and already changed the dialect.
        elif reply.failure in REFUSALS and endpoint.protocol not in JEV_PROTOCOLS:
            complaint = re.sub(
                rf"(?<![\w-]){re.escape(endpoint.model)}(?![\w-])", "", reply.detail
            )  # Its name may say "tool".
            wait_s = 0 if dialect.adapt(complaint, reply.failure == "context") else None
        elif reply.failure in ("connection", "rate_limit", "provider"):
            wait_s = next(waits, None)
            wait_s = wait_s and max(wait_s, reply.retry_after_s or 0)
        elif not reply.failure and _thought_too_long(reply):
            wait_s = 0 if dialect.allow_more_thinking() else None
        if wait_s is None or len(calls) == MOST_REQUESTS or time.monotonic() + wait_s >= turn.deadline:
            return calls
        turn.wait_for(run(asyncio.sleep(wait_s)))


def answer_in(call: ModelCall) -> Answer | None:
    return read_reply(call.tool_arguments) or read_reply(call.content, _finished_reasoning(call))


def fields_of(call: ModelCall, key: str) -> dict[str, Any]:
    """The object in a reply that has this key, with its keys in lower case. It is empty if there is none."""
    if call.protocol in JEV_PROTOCOLS:
        return fields if key in (fields := jev.fields_in(call.content)) else {}
    return read_fields(call.tool_arguments, key) or read_fields(call.content.strip() or _finished_reasoning(call), key)


def trouble_with(call: ModelCall) -> str:
    """Why a call held no answer."""
    if call.failure:
        return TROUBLES[call.failure]
    return "it ran out of tokens before it answered" if call.finish_reason == "length" else UNREADABLE


def _finished_reasoning(call: ModelCall) -> str:
    return "" if call.failure or call.finish_reason == "length" else call.reasoning


def _request(endpoint: Endpoint, dialect: Dialect, prompt: Prompt, turn: Turn, reply: Reply) -> None:
    def draft() -> str:
        thought = thought_so_far(reply.tool_arguments or reply.content, reply.reasoning)
        return endpoint.redact(thought)[-DRAFT_CHARACTERS:]

    if endpoint.protocol in JEV_PROTOCOLS:
        request = jev.request_for(endpoint, prompt.form, prompt.state or prompt.messages, prompt.persona)
        exchange = jev.exchange(endpoint, request, reply)
    else:
        request = {"model": endpoint.model, "messages": prompt.messages, **dialect.parameters(prompt.form)}
        exchange = chat(endpoint, request, reply)
    try:
        turn.wait_for(run(send(exchange, turn.deadline, reply)), draft)
    finally:
        if reply.accepted or reply.failure == "timeout":
            # Usage is lost when a stream breaks. The trace says unknown, but the cap must still count something.
            sent = reply.usage.prompt_tokens or len(str(request)) // 3
            received = reply.usage.completion_tokens or len(reply.content + reply.reasoning + reply.tool_arguments) // 3
            tokens.spend(sent + received)


def _thought_too_long(reply: Reply) -> bool:
    """The token budget went on reasoning, before any answer began."""
    still_thinking = reply.content.lstrip().startswith("<think") and not THINK_END.search(reply.content)
    return (
        reply.finish_reason == "length" and not reply.tool_arguments and (still_thinking or not reply.content.strip())
    )


def _trace(
    endpoint: Endpoint, dialect: Dialect, prompt: Prompt, turn: Turn, reply: Reply, took_s: float, attempt: int
) -> ModelCall:
    def kept(text: str) -> str:
        return endpoint.redact(text.encode(errors="replace").decode())

    return ModelCall(
        seat=turn.seat,
        model=endpoint.model,
        protocol=dialect.protocol,
        prompt_version=prompt.version,
        messages=prompt.messages,
        content=kept(reply.content),
        tool_arguments=kept(reply.tool_arguments),
        reasoning=kept(reply.reasoning),
        finish_reason=reply.finish_reason and kept(reply.finish_reason),
        prompt_tokens=reply.usage.prompt_tokens,
        completion_tokens=reply.usage.completion_tokens,
        latency_ms=round(1000 * took_s),
        failure=reply.failure,
        detail=printable(kept(reply.detail))[:2000],
        form=prompt.form.name,
        attempt=attempt,
        settings={} if dialect.protocol in JEV_PROTOCOLS else dialect.settings,
        cost_usd=reply.usage.cost,
    )
