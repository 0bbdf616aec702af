"""A finished run, as data. The terminal, the pages, the report and the API all read this and nothing else."""

from typing import Any, Literal

from msgspec import Struct

from solver.intervals import Figure


class Counters(Struct, rename="camel"):
    """The arena's, under its names."""

    poker_decisions: int = 0
    family_model_calls: int = 0
    sizing_model_calls: int = 0
    spectator_model_calls: int = 0
    total_model_calls: int = 0
    http_requests: int = 0
    http_retries: int = 0
    rate_limit_responses: int = 0
    decision_errors: int = 0
    fallback_actions: int = 0
    protocol_fallbacks: int = 0


class Usage(Struct):
    prompt_tokens: int
    completion_tokens: int
    unreported: int  # Answers whose endpoint gave no count, and which the two above leave out.
    cost_usd: float | None
    latency_ms: dict[str, int]  # Of a decision: the median and the 95th percentile.
    sent: list[dict[str, Any]]  # Each protocol and set of sampling settings that an answer really came from.

    @property
    def words(self) -> str:
        if not self.latency_ms:
            return ""
        tokens = f"{self.prompt_tokens:,} tokens in and {self.completion_tokens:,} out"
        tokens += f", and {self.unreported:,} answers with no count" * bool(self.unreported)
        cost = "an unknown cost" if self.cost_usd is None else f"${self.cost_usd:,.4f}"
        waits = "A decision took {p50:,} ms at the median, and {p95:,} ms at the 95th percentile."
        counted = self.prompt_tokens or self.completion_tokens or self.cost_usd  # An agent counts none.
        return f"{tokens}, for {cost}. " * bool(counted) + waits.format(**self.latency_ms)


class Summary(Struct):
    version: Literal[1]
    run: str
    mind: str
    label: str
    manifest: dict[str, Any]
    manifest_hash: str
    spots: int
    ev_loss_bb: float
    ev_loss_ci: tuple[float, float] | None
    fallback_rate: float
    passed: bool | None  # The gate. Only a whole pack is one.
    scores: dict[str, Figure]
    strata: dict[str, dict[str, Figure]]  # The ranked loss by street, position, pot, depth and what it faced.
    troubles: dict[str, int]
    usage: Usage
    counters: Counters
