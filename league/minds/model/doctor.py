"""Try an endpoint as the table would, and say what to change."""

import time
from dataclasses import replace
from urllib.parse import urlsplit

import openai
from django.conf import settings
from msgspec import Struct

from engine.log.events import each
from league.loop import run
from league.minds.mind import Turn, printable
from league.minds.model.client import dialect_of
from league.minds.model.dialect import FIRST_BUDGET
from league.minds.model.endpoint import PROTOCOLS, Endpoint
from league.minds.model.mind import consult
from league.minds.model.trace import Failure, ModelCall
from league.minds.model.wire import client
from league.minds.outage import trial_observation

OLLAMA_PORT = 11434
REMEDIES: dict[Failure, str] = {
    "timeout": "It did not answer in time. Check that the model fits in memory, or raise LEAGUE_CLOCK_SECONDS.",
    "connection": "Nothing answered there. Check that the server is running, and the port in the base URL.",
    "rate_limit": "It is limiting requests. Wait, or use a plan or a model with a higher limit.",
    "auth": "It refused the key. Check OPENAI_API_KEY; a seat with its own URL needs its own OPENAI_PLAYERn_API_KEY.",
    "credit": "The account has no credit left.",
    "moderation": "It forbade the request. Check the key's permissions and the provider's moderation settings.",
    "not_found": "It has no such model or path. Check the model's name, and that the base URL ends in /v1.",
    "context": "The prompt does not fit. Give the model a context of at least 4,096 tokens.",
    "request": "It rejected the request, for the reason shown.",
    "provider": "It failed, or is not an OpenAI-compatible endpoint. Check the base URL and the server's log.",
}


class Trial(Struct):
    protocol: str
    answered: bool
    seconds: float
    tokens: int | None
    failure: Failure | None
    detail: str


class Diagnosis(Struct):
    model: str
    host: str
    healthy: bool
    trials: list[Trial]
    advice: list[str]


def diagnose(endpoint: Endpoint) -> Diagnosis:
    trials = [_try(endpoint)]
    first, advice = trials[0], []
    if first.failure:
        advice.append(REMEDIES[first.failure])
    if first.failure in ("not_found", "request") and (models := _models(endpoint)) and endpoint.model not in models:
        advice.append(printable(f"It serves: {', '.join(models[:12])}."))
    if not first.answered and first.failure in (None, "request", "provider"):
        trials += [_try(replace(endpoint, protocol=other)) for other in PROTOCOLS if other != endpoint.protocol]
        if works := next((trial for trial in trials if trial.answered), None):
            advice = [f"It answers with another protocol. Set OPENAI_PROTOCOL={works.protocol}."]
        elif not first.failure:
            advice.append("It replies, but never with a readable action. Try a larger or instruction-tuned model.")
    if first.answered:
        advice += _tuning(endpoint, first)
    return Diagnosis(endpoint.model, urlsplit(endpoint.url).netloc.rpartition("@")[2], first.answered, trials, advice)


def _try(endpoint: Endpoint) -> Trial:
    started = time.monotonic()
    turn = Turn(0, "", started + settings.LEAGUE_CLOCK_S + settings.LEAGUE_BANK_S)
    decision = consult(endpoint, "", trial_observation(), turn)
    last = each(decision.traces, ModelCall)[-1]
    tokens = None if last.prompt_tokens is None else last.prompt_tokens + (last.completion_tokens or 0)
    detail = last.detail or decision.trouble or f"{decision.action.verb}: {decision.thought}"
    seconds = round(time.monotonic() - started, 2)
    return Trial(last.protocol, decision.how != "fallback", seconds, tokens, last.failure, detail[:300])


def _models(endpoint: Endpoint) -> list[str]:
    async def listed() -> list[str]:
        page = await client(endpoint.url, endpoint.key).models.list(timeout=10)
        return [endpoint.redact(str(model.id)) for model in page.data]

    try:
        return run(listed()).result()
    except (openai.OpenAIError, AttributeError, TypeError, ValueError):
        return []


def _tuning(endpoint: Endpoint, trial: Trial) -> list[str]:
    notes = {
        f"It refused {endpoint.protocol}, so the table will use {trial.protocol}.": trial.protocol != endpoint.protocol,
        "It reasons at length, so the table will give it a larger token budget.": dialect_of(endpoint).budget
        > FIRST_BUDGET,
        "It reports no token counts, so the daily cap will count estimates.": trial.tokens is None,
        f"It took longer than the {settings.LEAGUE_CLOCK_S:g} s clock, and would drain its time bank. "
        "Raise LEAGUE_CLOCK_SECONDS.": trial.seconds > settings.LEAGUE_CLOCK_S,
        "Ollama silently cuts long prompts and unloads idle models. Start it with OLLAMA_CONTEXT_LENGTH=8192 "
        "and OLLAMA_KEEP_ALIVE=-1.": urlsplit(endpoint.url).port == OLLAMA_PORT,
    }
    return [note for note, applies in notes.items() if applies]
