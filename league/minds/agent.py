"""Your own program as a seat: it is posted the observation as JSON, and answers as a model would."""

import asyncio
import time
from dataclasses import replace
from functools import cache

import httpx2
import msgspec

from engine.observation import Observation
from league.loop import run
from league.minds.answers import decision_from, fallback, interpret
from league.minds.claims import claims_in
from league.minds.mind import Decision, Mind, Turn
from league.minds.model.trace import STATUSES, TROUBLES, Failure, ModelCall
from league.minds.replies import MAX_REPLY_CHARACTERS, read_fields, read_reply


class AgentMind(Mind):
    def __init__(self, url: str) -> None:
        self.url = url

    def decide(self, observation: Observation, turn: Turn) -> Decision:
        text, detail, started = "", "", time.monotonic()
        failure: Failure | None = None
        try:
            text = turn.wait_for(run(self._post(msgspec.json.encode(observation), turn.deadline)))
        except TimeoutError:
            failure = "timeout"
        except httpx2.HTTPStatusError as error:
            status = error.response.status_code
            failure, detail = STATUSES.get(status, "provider"), f"Status {status}"
        except httpx2.HTTPError:
            failure = "connection"
        call = ModelCall(
            seat=turn.seat,
            model="agent",
            protocol="observation",
            prompt_version=str(observation.version),
            messages=[],
            content=text,
            tool_arguments="",
            reasoning="",
            finish_reason=None,
            prompt_tokens=None,
            completion_tokens=None,
            latency_ms=round(1000 * (time.monotonic() - started)),
            failure=failure,
            detail=detail,
        )
        if failure:
            return fallback(observation.legal, TROUBLES[failure], [call])
        decision = decision_from(interpret(read_reply(text), observation.legal), [call])
        return replace(decision, claims=claims_in(read_fields(text, "action"), observation.legal))

    async def _post(self, body: bytes, deadline: float) -> str:
        text, headers = "", {"Content-Type": "application/json"}
        async with (
            asyncio.timeout(deadline - time.monotonic()),
            _client().stream("POST", self.url, content=body, headers=headers) as response,
        ):
            async for piece in response.raise_for_status().aiter_text():
                text += piece
                if len(text) > MAX_REPLY_CHARACTERS:
                    break
        return text


@cache
def _client() -> httpx2.AsyncClient:
    return httpx2.AsyncClient(timeout=None)
