"""The one client for every model call: under the token cap, inside one deadline, with each request traced."""

import asyncio
import re
import time
from dataclasses import dataclass
from functools import lru_cache

from league.loop import run
from league.minds.mind import Turn, printable
from league.minds.model import tokens
from league.minds.model.dialect import Dialect, Form
from league.minds.model.endpoint import Endpoint
from league.minds.model.trace import ModelCall
from league.minds.model.wire import Reply, send
from league.minds.replies import THINK_END, thought_so_far

RETRY_WAITS_S = (0.25, 1.0, 3.0)
MOST_REQUESTS = 12
DRAFT_CHARACTERS = 300


@dataclass(frozen=True)
class Prompt:
    version: str
    messages: list[dict[str, str]]
    form: Form


@lru_cache(maxsize=256)
def dialect_of(endpoint: Endpoint) -> Dialect:
    return Dialect(endpoint.protocol)


def ask(endpoint: Endpoint, prompt: Prompt, turn: Turn) -> list[ModelCall]:
    """Every request it took; the last holds the outcome. A broken connection is retried, and a bad answer is not."""
    dialect, waits, calls = dialect_of(endpoint), iter(RETRY_WAITS_S), []
    while True:
        reply, protocol, started = Reply(), dialect.protocol, time.monotonic()
        _request(endpoint, dialect, prompt, turn, reply)
        calls.append(_trace(endpoint, protocol, prompt, turn, reply, time.monotonic() - started))
        wait_s: float | None = None
        if reply.failure in ("request", "not_found", "context"):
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


def _request(endpoint: Endpoint, dialect: Dialect, prompt: Prompt, turn: Turn, reply: Reply) -> None:
    def draft() -> str:
        thought = thought_so_far(reply.tool_arguments or reply.content, reply.reasoning)
        return endpoint.redact(thought)[-DRAFT_CHARACTERS:]

    request = {"model": endpoint.model, "messages": prompt.messages, **dialect.parameters(prompt.form)}
    try:
        turn.wait_for(run(send(endpoint, request, turn.deadline, reply)), draft)
    finally:
        if reply.accepted or reply.failure == "timeout":
            # Usage is lost when a stream breaks. The trace says unknown, but the cap must still count something.
            sent = reply.usage.prompt_tokens or len(str(request)) // 3
            received = reply.usage.completion_tokens or len(reply.content + reply.reasoning + reply.tool_arguments) // 3
            tokens.spend(sum(min(max(count, 0), 10**9) for count in (sent, received)))


def _thought_too_long(reply: Reply) -> bool:
    """The token budget went on reasoning, before any answer began."""
    still_thinking = reply.content.lstrip().startswith("<think") and not THINK_END.search(reply.content)
    return (
        reply.finish_reason == "length" and not reply.tool_arguments and (still_thinking or not reply.content.strip())
    )


def _trace(endpoint: Endpoint, protocol: str, prompt: Prompt, turn: Turn, reply: Reply, took_s: float) -> ModelCall:
    def kept(text: str) -> str:
        return endpoint.redact(text.encode(errors="replace").decode())

    return ModelCall(
        seat=turn.seat,
        model=endpoint.model,
        protocol=protocol,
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
    )
