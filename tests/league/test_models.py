import json
import os
import time
from unittest.mock import patch

import pytest

from engine.errors import InputError
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import CALL as CALLS
from engine.rules.betting import FOLD, Action
from league.environment import load_env_file
from league.minds.lineup import lineup
from league.minds.mind import Turn
from league.minds.model.endpoint import endpoint_for
from league.minds.model.mind import ModelMind
from league.minds.model.prompt import prompt_for
from league.minds.outage import trial_observation
from league.models import TokenDay
from tests.support.hands import as_text, deal, played_out, recorded
from tests.support.model_server import CALL, KEY, USAGE, Plain, Stream, refusal
from tests.support.processes import free_port

pytestmark = pytest.mark.django_db


def decide(seconds=20, thinking=lambda draft: None):
    return ModelMind("m").decide(trial_observation(), Turn(2, "", time.monotonic() + seconds, thinking))


def tool(arguments):
    return {"tool_calls": [{"index": 0, "function": {"arguments": arguments}}]}


def test_one_call_to_one_required_tool_is_traced_whole(model):
    model.script(
        Stream([": keep-alive", {"reasoning": "Hm. "}, {"reasoning_content": "Yes."}, tool(CALL[:9]), tool(CALL[9:])])
    )
    decision = decide()
    (request,), (call,) = model.requests, decision.traces
    assert (decision.action, decision.thought, decision.how) == (CALLS, "The price is right.", "clean")
    assert request["tool_choice"] == "required" and request["stream_options"] == {"include_usage": True}
    assert (call.tool_arguments, call.reasoning, call.prompt_tokens, call.messages) == (
        CALL,
        "Hm. Yes.",
        100,
        request["messages"],
    )
    assert TokenDay.objects.get().tokens == 120


def test_a_strict_schema_is_one_flat_closed_object(model, monkeypatch):
    monkeypatch.setenv("OPENAI_PROTOCOL", "json_schema")
    assert decide().action == CALLS
    wanted = model.requests[0]["response_format"]["json_schema"]
    assert (
        wanted["strict"]
        and wanted["schema"]["required"] == ["action", "amount", "reason"]
        and "oneOf" not in str(wanted)
    )
    assert "tools" not in model.requests[0]


@pytest.mark.parametrize(
    "answer",
    [
        pytest.param(Plain({"choices": [{"message": {"content": CALL}}]}), id="ignores the request to stream"),
        pytest.param(Plain({"choices": [{"message": tool(json.loads(CALL))}]}), id="arguments as an object"),
        pytest.param(Stream([{"content": [{"type": "text", "text": CALL}]}]), id="content in parts"),
        pytest.param(Stream(["data: null", {"content": CALL}], finish=None), id="an empty event and no finish"),
        pytest.param(Stream([{"reasoning_content": CALL, "content": None}]), id="the answer in the reasoning"),
        pytest.param(Stream([{"content": CALL[:-1] + "\x00\ud800"}]), id="text no database takes"),
    ],
)
def test_odd_but_clear_answers_are_played(model, answer):
    model.script(answer)
    decision = decide()
    assert decision.action == CALLS and as_text([decision.traces, decision.thought])


def test_each_refused_parameter_is_dropped_in_turn_and_remembered(model):
    def fussy(request):
        complaints = {
            "max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
            "temperature": "Unsupported value: 'temperature' does not support 0.7.",
            "stream_options": "Unrecognized request argument: stream_options",
            "tools": "No endpoints found that support the provided 'tool_choice' value.",
            "response_format": "This response_format type is unavailable now",
        }
        return next((refusal(said) for name, said in complaints.items() if name in request), CALL)

    model.answer = fussy
    first, second = decide(), decide()
    assert (first.action, len(first.traces), len(second.traces)) == (CALLS, 7, 1)
    assert second.traces[0].protocol == "prompt_json" and "max_completion_tokens" in model.requests[-1]


def test_a_budget_that_the_context_cannot_hold_is_lowered_again(model):
    model.script(Stream([{"reasoning": "Hm"}], finish="length"), refusal("The maximum context length is 4096"), CALL)
    assert decide().action == decide().action == CALLS
    assert [request["max_tokens"] for request in model.requests] == [1024, 4096, 2048, 2048]


@pytest.mark.parametrize(
    ("file", "shell_url", "key"),
    [
        ("OPENAI_BASE_URL=https://other.example/v1\nOPENAI_API_KEY=from-file", "", "from-file"),
        ("OPENAI_BASE_URL=https://other.example/v1\nOPENAI_API_KEY=", "", ""),
        ("OPENAI_BASE_URL=https://other.example/v1\nOPENAI_API_KEY=${OPENAI_API_KEY}", "", "from-shell"),
        ("OPENAI_BASE_URL=https://other.example/v1\nOPENAI_API_KEY=from-file", "https://mine.example", "from-shell"),
        ("OPENAI_BASE_URL=https://api.openai.com/v1", "", "from-shell"),
    ],
)
def test_a_key_stays_with_the_address_it_was_given_for(tmp_path, file, shell_url, key):
    (tmp_path / ".env").write_text(file)
    with patch.dict(
        os.environ, LEAGUE_ENV_FILE=f"{tmp_path}/.env", OPENAI_API_KEY="from-shell", OPENAI_BASE_URL=shell_url
    ):
        load_env_file()
        assert endpoint_for("m").key == key


def test_a_budget_spent_on_reasoning_is_raised(model):
    model.script(Stream([{"reasoning": CALL}], finish="length"), CALL)
    assert decide().action == CALLS
    assert [request["max_tokens"] for request in model.requests] == [1024, 4096]


@pytest.mark.parametrize(
    "failure",
    [
        refusal("Slow down", 429, retry_after_ms="400"),
        refusal("Overloaded", 503),
        Plain({"error": {"code": 502, "message": "Upstream failed"}}),
        Plain({"error": "Model crashed"}),
        Stream([{"content": "{"}, {"error": {"code": 502, "message": "Upstream failed"}}]),
        Plain("<html>Bad gateway</html>"),
        Stream([{"content": '{"act'}], finish=None),
        Stream([{"content": '{"act'}], finish="error"),
    ],
)
def test_a_passing_failure_is_retried(model, failure):
    model.script(failure, CALL)
    decision = decide()
    assert decision.action == CALLS and [bool(call.failure) for call in decision.traces] == [True, False]


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (refusal(f"Incorrect API key provided: {KEY}", 401), "auth"),
        (Plain({"error": {"code": 402, "message": "No credit"}}), "credit"),
        (refusal("insufficient_quota", 429), "credit"),
        (refusal("Flagged", 403), "moderation"),
        (refusal("No such model", 404), "not_found"),
        (refusal("Come back tomorrow", 429, retry_after="86400"), "rate_limit"),
        (Plain("", 307, {"Location": "/elsewhere"}), "request"),
        ("I would rather not.", None),
    ],
)
def test_a_lasting_failure_or_a_bad_answer_is_not_retried(model, answer, failure):
    model.script(answer)
    decision = decide()
    assert (decision.action, decision.how, [call.failure for call in decision.traces]) == (FOLD, "fallback", [failure])
    assert decision.trouble and KEY not in as_text([decision.traces, decision.note])


def test_one_deadline_ends_a_stream_that_drips_for_ever(model):
    model.script(Stream([{"reasoning": "Let me see"}, *[": keep-alive", 0.05] * 400, {"content": CALL}]))
    drafts = []
    decision = decide(seconds=1.5, thinking=drafts.append)
    (call,) = decision.traces
    assert (decision.how, call.failure, call.reasoning, call.completion_tokens) == (
        "fallback",
        "timeout",
        "Let me see",
        None,
    )
    assert "Let me see" in drafts and TokenDay.objects.get().tokens > 0


def test_an_illegal_answer_is_asked_again_once(model):
    model.script('{"action": "raise", "amount": 150}', '{"action": "raise", "amount": 300}')
    assert decide().action == Action("raise", 300)
    assert "from 200 to 10000" in model.requests[1]["messages"][-1]["content"]
    model.script('{"action": "check"}')
    decision = decide()
    assert (decision.action, decision.how, len(decision.traces)) == (FOLD, "fallback", 2)


def test_the_prompt_is_bounded_however_long_the_game_or_the_hand():
    memory = Memory()
    for seed in range(100):
        memory.remember(played_out(seed).events)
    war = ", ".join(f"raise {20 + 10 * step}" for step in range(300))
    prompt = prompt_for(observe("cash", recorded(deal([10**6] * 10, play=war)), memory), "")
    assert len(str(prompt.messages)) < 6500


def test_models_take_the_pros_chairs_in_order_and_then_sit_as_guests(model, monkeypatch):
    for slot, name in {2: "lab/alpha", 6: "beta", 9: "gamma"}.items():
        monkeypatch.setenv(f"OPENAI_PLAYER{slot}", name)
    seated = [(entrant.player.name, entrant.player.mind) for entrant in lineup()]
    assert seated[:2] == [("Vera", "engine"), ("The Professor", "model")]
    assert seated[4:] == [("Petey", "chart"), ("beta", "model"), ("gamma", "model")]
    assert KEY not in str(lineup())


def test_the_shared_key_is_never_sent_to_a_seats_own_endpoint(model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://shared.example/v1")
    monkeypatch.setenv("OPENAI_PLAYER1_BASE_URL", model.url.replace("127.0.0.1", "localhost") + "/")
    assert endpoint_for("m", 1).url == model.url
    ModelMind("m", slot=1).warm(Turn(0, "", time.monotonic() + 20))
    assert KEY not in str(model.headers[0])


def test_a_model_without_an_endpoint_is_refused():
    with pytest.raises(InputError, match="Set OPENAI_BASE_URL"):
        endpoint_for("m")


def test_the_doctor_finds_the_protocol_that_works(model, command):
    model.answer = lambda request: CALL if "response_format" in request else "Once upon a time"
    (found,) = command("doctor", "m")
    assert not found["healthy"] and "OPENAI_PROTOCOL=json_schema" in found["advice"][0]


def test_the_doctor_lists_the_models_that_exist(model, command):
    model.script(refusal("No such model", 404))
    assert "the-real-name" in command("doctor", "typo")[0]["advice"][1]


def test_the_doctor_tells_a_healthy_endpoint_from_a_closed_port(model, command, monkeypatch):
    assert command("doctor", "m")[0]["trials"][0]["tokens"] == sum(USAGE.values())
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{free_port()}/v1")
    assert "server is running" in command("doctor", "m")[0]["advice"][0]
