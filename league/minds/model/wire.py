"""One request to a chat endpoint, read leniently: compatible servers differ in nearly every field."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import httpx2
import msgspec
from msgspec import Struct

from league.minds.model.endpoint import Endpoint
from league.minds.model.trace import STATUSES, Failure
from league.minds.replies import MAX_REPLY_CHARACTERS, read_reply

if TYPE_CHECKING:
    import openai

CONTEXT = re.compile(r"context.(length|size|window)|maximum context|prompt is too long", re.IGNORECASE)
PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
MOST_TOKENS = 10**9


class Function(Struct):
    arguments: Any = None


class ToolCall(Struct):
    index: int | None = None
    function: Function | None = None


class Message(Struct):
    content: str | list[dict[str, Any]] | None = None
    reasoning: Any = None
    reasoning_content: Any = None
    tool_calls: list[ToolCall] | None = None


class Choice(Struct):
    message: Message | None = None
    delta: Message | None = None
    finish_reason: str | None = None
    error: Any = None


class Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    cost: float | None = None

    def __post_init__(self) -> None:
        """An endpoint may claim anything. A count that no request could have is no count."""
        self.prompt_tokens, self.completion_tokens = (
            count if count is not None and 0 <= count <= MOST_TOKENS else None
            for count in (self.prompt_tokens, self.completion_tokens)
        )


class Chunk(Struct):
    choices: list[Choice] | None = None
    usage: Usage | None = None
    error: Any = None


@dataclass
class Reply:
    """Filled in as it streams, so that what arrived before a failure is kept."""

    content: str = ""
    reasoning: str = ""
    tool_calls: dict[int, str] = field(default_factory=dict)
    finish_reason: str | None = None
    usage: Usage = field(default_factory=Usage)
    failure: Failure | None = None
    detail: str = ""
    retry_after_s: float | None = None
    accepted: bool = False  # The endpoint began to answer, so it may have charged.

    @property
    def tool_arguments(self) -> str:
        return "\n".join(self.tool_calls.values())

    def take(self, body: Any) -> None:
        chunk = msgspec.convert(body, Chunk, strict=False)
        self.usage = chunk.usage or self.usage
        choice = chunk.choices[0] if chunk.choices else Choice()
        if error := chunk.error or choice.error or (choice.finish_reason == "error" and "The reply ended in an error."):
            self.fail(error, None)
        self.finish_reason = choice.finish_reason or self.finish_reason
        part = choice.delta or choice.message or Message()
        content = part.content or ""
        self.content += (
            content if isinstance(content, str) else "".join(str(piece.get("text", "")) for piece in content)
        )
        self.reasoning += next(
            (text for text in (part.reasoning, part.reasoning_content) if text and isinstance(text, str)), ""
        )
        for number, call in enumerate(part.tool_calls or []):
            index, piece = call.index or number, call.function.arguments if call.function else None
            text = piece if isinstance(piece, str) else json.dumps(piece) if piece else ""
            self.tool_calls[index] = self.tool_calls.get(index, "") + text
        if len(self.content) + len(self.reasoning) + len(self.tool_arguments) > MAX_REPLY_CHARACTERS:
            raise ValueError(f"the reply ran past {MAX_REPLY_CHARACTERS:,} characters")

    def fail(self, error: Any, status: int | None) -> None:
        """An error may be a string or an object, and may come with status 200 and its real status inside."""
        self.detail = error if isinstance(error, str) else json.dumps(error)
        code = error.get("code") if isinstance(error, dict) else None
        status = status or (code if isinstance(code, int) else 500)
        self.failure = STATUSES.get(status, "provider" if status >= 500 or status in (408, 409) else "request")
        if "insufficient_quota" in self.detail:
            self.failure = "credit"
        elif self.failure == "request" and CONTEXT.search(self.detail):
            self.failure = "context"


def load_sdk() -> None:
    """It takes most of a second, which a league without models never spends, and no model's clock should count."""
    import_module("openai")


async def send(exchange: Awaitable[None], deadline: float, reply: Reply) -> None:
    import openai

    try:
        async with asyncio.timeout(deadline - time.monotonic()):
            await exchange
    except TimeoutError:
        reply.failure = "timeout"
    except openai.APIStatusError as error:
        reply.fail(error.body or error.message, error.status_code)
        reply.retry_after_s = _retry_after(error.response.headers)
    except (openai.APIConnectionError, httpx2.HTTPError) as error:
        reply.failure, reply.detail = "connection", str(error.__cause__ or error)
    except openai.APIError as error:
        reply.fail(error.body or error.message, None)
    except (ValueError, RecursionError) as error:
        reply.failure, reply.detail = "provider", f"Not a chat completion: {error}"


async def chat(endpoint: Endpoint, request: dict[str, Any], reply: Reply) -> None:
    import openai

    stream = await client(endpoint.url, endpoint.key, endpoint.outside).post(
        "/chat/completions", body=request, cast_to=object, stream=True, stream_cls=openai.AsyncStream[object]
    )
    reply.accepted = True
    async with stream:
        # A server may answer a request to stream with one plain object, errors above all.
        if "event-stream" in stream.response.headers.get("content-type", ""):
            async for body in stream:
                reply.take(body or {})
            if not (reply.finish_reason or reply.failure or read_reply(reply.tool_arguments or reply.content)):
                reply.failure, reply.detail = "connection", "The stream ended before the reply did."
        else:
            reply.take(json.loads(await stream.response.aread()))


@lru_cache(maxsize=32)
def client(url: str, key: str, outside: bool = False) -> "openai.AsyncOpenAI":
    import openai

    async def strip(request: httpx2.Request) -> None:
        """The SDK adds the operator's organisation, project and custom headers from the environment."""
        for name in request.headers.keys() - PLAIN_HEADERS:
            del request.headers[name]
        request.headers["Authorization"] = f"Bearer {key or 'none'}"

    # The turn's one deadline governs time and retries. A redirect could carry the prompt somewhere else.
    http = openai.DefaultAsyncHttpxClient(follow_redirects=False, event_hooks={"request": [strip] * outside})
    timeout = httpx2.Timeout(None, connect=10)
    return openai.AsyncOpenAI(base_url=url, api_key=key or "none", max_retries=0, timeout=timeout, http_client=http)


def _retry_after(headers: httpx2.Headers) -> float | None:
    after = headers.get("retry-after", "")
    try:
        if "retry-after-ms" in headers:
            return float(headers["retry-after-ms"]) / 1000
        return float(after) if after[:1].isdigit() else parsedate_to_datetime(after).timestamp() - time.time()
    except ValueError:
        return None
