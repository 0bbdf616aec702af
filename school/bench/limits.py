from collections.abc import Iterable

from msgspec import Struct

from league.minds.model.trace import ModelCall


class Limits(Struct, frozen=True):
    """What a run may use. None of it changes an answer's score, so none is in the manifest."""

    concurrency: int = 4
    max_cost_usd: float | None = None
    price: tuple[float, float] | None = None  # Dollars for a million tokens in, and out.

    def cost(self, calls: Iterable[ModelCall]) -> float | None:
        """By the endpoint's own word where it gives one. None if any answer has no known cost."""
        costs = [self._cost(call) for call in calls if not call.failure or call.prompt_tokens]
        return None if None in costs or not costs else sum(cost or 0 for cost in costs)

    def charge(self, call: ModelCall) -> float | None:
        """What counts against the cap. A request that was cut off, or gave no counts, goes by its length."""
        received = call.content + call.reasoning + call.tool_arguments
        if (cost := self._cost(call)) is not None:
            return cost
        if call.failure not in (None, "timeout") and not received:
            return 0
        return self._priced(len(str(call.messages)) // 3, len(received) // 3)

    def _cost(self, call: ModelCall) -> float | None:
        if call.cost_usd is not None:
            return max(0, call.cost_usd)
        if call.prompt_tokens is None or call.completion_tokens is None:
            return None
        return self._priced(call.prompt_tokens, call.completion_tokens)

    def _priced(self, tokens_in: int, tokens_out: int) -> float | None:
        return self.price and (tokens_in * self.price[0] + tokens_out * self.price[1]) / 1e6
