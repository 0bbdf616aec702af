from typing import Any, Literal

from engine.log.events import Event, register

Failure = Literal[
    "timeout", "connection", "rate_limit", "auth", "credit", "moderation", "not_found", "context", "request", "provider"
]
STATUSES: dict[int, Failure] = {401: "auth", 402: "credit", 403: "moderation", 404: "not_found", 429: "rate_limit"}
TROUBLES: dict[Failure, str] = {
    "timeout": "the clock ran out",
    "connection": "its endpoint could not be reached",
    "rate_limit": "its endpoint is rate-limiting it",
    "auth": "its endpoint refused the key",
    "credit": "its account is out of credit",
    "moderation": "its endpoint forbade the request",
    "not_found": "its endpoint has no such model or path",
    "context": "the prompt does not fit its context",
    "request": "its endpoint rejected the request",
    "provider": "its endpoint failed",
}


@register
class ModelCall(Event, frozen=True, tag="model_call"):
    """One request to a model, and all that came back."""

    scope = "house"
    seat: int
    model: str
    protocol: str
    prompt_version: str
    messages: list[dict[str, str]]
    content: str
    tool_arguments: str
    reasoning: str
    finish_reason: str | None
    prompt_tokens: int | None  # None where the endpoint did not say.
    completion_tokens: int | None
    latency_ms: int
    failure: Failure | None
    detail: str
    form: str = ""
    attempt: int = 1  # Above 1, the same call is being tried again.
    settings: dict[str, Any] = {}  # The sampling and reasoning settings that were sent.
    cost_usd: float | None = None  # Where the endpoint said.
