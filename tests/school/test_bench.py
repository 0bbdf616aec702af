import dataclasses
import itertools
import json
import re
import threading

import pytest
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone
from msgspec.structs import replace

from engine.cards import parse_cards
from engine.errors import InputError
from engine.evaluator import category_of
from engine.log.events import Line, Verdict
from engine.rules.betting import Action
from league.minds.model import client
from school.bench import lease, sitting
from school.bench.marks import Mark
from school.bench.models import Answer, Run
from school.bench.pack import open_pack, path_of, write_pack
from tests.support.model_server import CALL, KEY, Plain, Stream, refusal
from tests.support.processes import LEAGUE, until

pytestmark = pytest.mark.django_db(transaction=True)
SWAPPED_OF_12 = 2


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(client, "RETRY_WAITS_S", ())
    monkeypatch.setattr(
        sitting, "BACK_OFF_S", {cause: (0,) * len(waits) for cause, waits in sitting.BACK_OFF_S.items()}
    )
    client.dialect_of.cache_clear()


@pytest.fixture
def bench(command):
    return lambda *options, mind="model:m", spots=12: command(
        "bench", "run", "--mind", mind, "--spots", spots, *options
    )


@pytest.fixture
def private_pack(settings, tmp_path, monkeypatch):
    monkeypatch.setattr("school.bench.runs.WHOLE_PACK", 8)
    settings.LEAGUE_HOME = tmp_path
    path_of("private").parent.mkdir()
    write_pack(replace(open_pack().file, name="private", spots=open_pack().file.spots[:8]), path_of("private"))


def prompt(request):
    return request["messages"][1]["content"]


def cards_in(request):
    hole, board = re.search(r"Your cards: (.*)\.\n.*Board: (.*?)\.", prompt(request)).groups()
    return parse_cards(hole + board.replace("none yet", ""))


def test_the_references_stand_in_order_and_the_book_is_the_noise_floor(command):
    losses = {row["mind"]: row["ev_loss_bb"] for row in command("bench", "board")["raw"]}
    assert list(losses)[:2] == ["The Book", "The Machine"]
    assert 0 < losses["The Book"] <= 0.02 < losses["The Machine"] < 1 < min(losses["Always call"], losses["Random"])


def test_a_model_that_always_calls_scores_as_the_chart_that_does(model, bench, command):
    model.script(CALL)
    sat, chart = bench(), bench(mind="always-call")
    assert (sat["fallback_rate"], sat["ev_loss_bb"]) == (0, pytest.approx(chart["ev_loss_bb"]))
    assert command("bench", "compare", sat["run"], chart["run"])["difference_bb"]["value"] == pytest.approx(0)
    scores = {name: figure["value"] for name, figure in sat["scores"].items()}
    assert (scores["suit_consistency"], scores["repetition"]) == (1, 11 / 12)
    assert scores["legality"] == sum(bool(spot.observation.legal.to_call) for spot in open_pack().spots[:12]) / 12
    assert sat["usage"]["prompt_tokens"] == 100 * len(model.requests) == 100 * (12 + SWAPPED_OF_12)
    assert {request["temperature"] for request in model.requests} == {0}


def test_silence_never_helps(model, bench):
    model.script("no idea")
    silent = bench()
    assert (silent["fallback_rate"], "own_ev_loss" in silent["scores"]) == (1, False)
    assert silent["scores"]["played_ev_loss"]["value"] < silent["ev_loss_bb"]
    for answer in ('{"action": "all_in"}', '{"action": "fold"}', CALL):
        model.script(answer)
        assert bench()["ev_loss_bb"] < silent["ev_loss_bb"]


def test_what_a_model_claims_is_checked_against_the_cards(model, bench):
    def answer(request):
        cards = cards_in(request)
        claims = {"holding": category_of(cards).title(), "read": "one pair"} if len(cards) > 2 else {}
        return json.dumps({"action": "call" if cards[0] % 2 else "all_in", "probabilities": {"raise": 50}, **claims})

    model.answer = answer
    scores, spots = bench("--probabilities", spots=56)["scores"], open_pack().spots[:56]
    assert (scores["holding"]["value"], scores["holding"]["sample"]) == (1, 42)
    assert scores["read"]["value"] == sum(spot.rival_holding == "pair" for spot in spots) / 42
    assert scores["suit_consistency"]["value"] < 1
    passive = [sum(line.frequency for line in spot.verdict.lines if not line.to) for spot in spots]
    assert scores["mix_distance"]["value"] == pytest.approx(sum(passive) / 56, abs=1e-3)


def test_a_broken_connection_is_retried_and_counted_but_not_scored(model, bench):
    model.script(CALL, refusal("slow down", 429), refusal("oops", 502), refusal("slow down", 429), CALL)
    result = bench("--concurrency", 1)
    counted = result["counters"]
    assert (result["fallback_rate"], counted["rateLimitResponses"]) == (0, 2)
    assert (counted["httpRequests"], counted["pokerDecisions"]) == (len(model.requests), 12 + SWAPPED_OF_12)
    assert (counted["totalModelCalls"], counted["httpRetries"]) == (12 + SWAPPED_OF_12, 3)


@pytest.mark.parametrize(("status", "trouble"), [(500, "failed"), (403, "forbade the request")])
def test_an_endpoint_that_chokes_on_one_spot_has_given_a_bad_answer(model, bench, status, trouble):
    cards = " ".join(open_pack().spots[5].observation.cards)
    model.answer = lambda request: refusal("bad output", status) if f"cards: {cards}" in prompt(request) else CALL
    assert bench()["troubles"] == {f"its endpoint {trouble}": 1}


def test_a_burst_of_failures_is_one_setback(model, bench):
    burst, arrivals = threading.Barrier(3), itertools.count(1)

    def answer(_):
        if not 4 <= next(arrivals) <= 6:
            return CALL
        burst.wait(20)
        return refusal("slow down", 429)

    model.answer = answer
    sitting.BACK_OFF_S["rate_limit"] = (0,)
    assert bench()["counters"]["rateLimitResponses"] == 3


@pytest.mark.parametrize(
    ("status", "cause"), [(401, "refused the key"), (403, "forbade"), (429, "rate-limiting"), (503, "endpoint failed")]
)
@pytest.mark.parametrize("answered", [4, 13])
def test_an_outage_stops_the_run_and_it_resumes_without_paying_twice(model, bench, status, cause, answered):
    model.script(*[CALL] * answered, refusal(f"no, {KEY}", status))
    with pytest.raises(InputError, match=cause) as stopped:
        bench("--concurrency", 1)
    assert KEY not in str(stopped.value)
    model.script(CALL)
    before = len(model.requests)
    assert bench()["fallback_rate"] == 0
    assert (len(model.requests) - before, Run.objects.count()) == (12 + SWAPPED_OF_12 - answered, 1)


def test_a_fresh_run_replaces_the_unfinished_one(model, bench):
    for options in ((), ("--fresh",)):
        model.script(CALL, refusal("no", 401))
        with pytest.raises(InputError, match="without --fresh" if options else "command carries on"):
            bench(*options)
    model.script(CALL)
    assert bench()["run"] == Run.objects.first().id
    bench()
    assert Run.objects.count() == 3


def test_a_sitter_that_lost_its_lease_stores_nothing_more(model, bench, monkeypatch):
    def answer(_):
        Run.objects.update(leased_until=timezone.now() + 2 * lease.LEASE)
        connection.close()
        return CALL

    model.answer = answer
    monkeypatch.setattr(lease, "RENEW_EVERY_S", 0)
    with pytest.raises(InputError, match="another process"):
        bench()
    assert (Answer.objects.count(), Run.objects.get().stopped) == (0, "")
    assert Run.objects.get().leased_until


def test_the_cost_cap_is_never_passed(model, bench):
    with pytest.raises(InputError, match=r"cost cap of \$1"):
        bench("--max-cost", 1, "--price", 1000, 5000)  # 20 cents an answer.
    assert len(model.requests) == 5
    assert bench("--max-cost", 3, "--price", 1000, 5000)["usage"]["cost_usd"] == pytest.approx(2.8)
    with pytest.raises(InputError, match="needs --price"):
        bench("--max-cost", 1)


def test_an_answer_that_timed_out_counts_against_the_cap(model, bench):
    model.script(Stream([{"content": "Well, " * 100}, 2.0]))
    with pytest.raises(InputError, match="cost cap"):
        bench("--max-cost", 0.5, "--price", 1000, 5000, "--timeout", 1)
    assert len(model.requests) <= 1


def test_a_huge_overbet_is_not_the_size_that_it_is_nearest():
    lines = Line("check", 0, 0, 0), Line("raise", 300, 1, 50), Line("raise", 10_000, 0, -900)
    mark = Mark(Answer(), dataclasses.replace(open_pack().spots[0], verdict=Verdict(0, "solved", lines, 1)))
    assert [mark.is_right(Action("raise", to)) for to in (250, 440, 1500, 4000)] == [True, True, False, False]


def test_questions_are_asked_side_by_side(model, bench):
    met = []
    together = threading.Barrier(3, lambda: met.append(True))

    def answer(_):
        if len(model.requests) > 3 and not met:
            together.wait(20)
        return CALL

    model.answer = answer
    assert bench("--concurrency", 3)["counters"]["httpRetries"] == 0
    assert met


def test_the_manifest_follows_what_moves_a_score_and_holds_no_secret(model, bench, tmp_path):
    (tmp_path / "p.txt").write_text("Play tight.")
    changes = [(), ("--temperature", 1), ("--reasoning-effort", "low"), ("--track", "strategy"), ("--samples", 2)]
    runs = [bench(*change, spots=1) for change in [*changes, ("--prompt", tmp_path / "p.txt")]]
    assert len({run["manifest_hash"] for run in runs}) == 6
    assert len({run["label"] for run in runs}) == 5  # More samples only measure the same thing better.
    assert model.requests[-1]["messages"][0]["content"].startswith("Play tight.")
    assert runs[2]["usage"]["sent"][0]["reasoning_effort"] == "low"
    again = bench("--concurrency", 9, spots=1)
    assert again["manifest_hash"] == runs[0]["manifest_hash"]
    assert again["run"] != runs[0]["run"]
    assert not re.search(f"{KEY}|127.0.0.1", json.dumps(runs))


def test_a_prompt_is_the_same_however_it_was_saved_and_stays_its_authors(model, bench, tmp_path, client, admin_client):
    def sit(content):
        (tmp_path / "p.txt").write_bytes(content)
        return bench("--prompt", tmp_path / "p.txt", spots=1)

    plain, windows = sit(b"Play tight.\nNever limp."), sit(b"\xef\xbb\xbfPlay tight.\r\nNever limp.\r\n")
    assert plain["manifest_hash"] == windows["manifest_hash"]
    page = f"/bench/{plain['run']}/1/"
    assert ["Never limp" in reader.get(page).text for reader in (client, admin_client)] == [False, True]
    for content, cause in ((b" \n", "0 characters"), ("Play.".encode("utf-16-le"), "Save it as UTF-8")):
        with pytest.raises(InputError, match=cause):
            sit(content)


def test_a_killed_run_resumes(league, model):
    release = threading.Event()
    model.answer = lambda _: CALL if len(model.requests) <= 5 or release.wait(60) else ""
    league.env |= model.env
    run = "bench", "run", "--mind", "model:m", "--spots", 12, "--concurrency", 1
    process = league.spawn(*LEAGUE, *run)
    until(lambda: len(model.requests) == 6)
    league.kill(process)
    release.set()
    assert league.json(*run)["counters"]["pokerDecisions"] == 12 + SWAPPED_OF_12
    assert len(model.requests) == 12 + SWAPPED_OF_12 + 1  # Only the question in flight was asked again.


def test_a_remote_seat_sits_a_private_pack_and_its_answers_stay_hidden(model, command, client, private_pack):
    model.script(Plain({"action": "call", "reason": "A private thought."}))
    result = command("bench", "gate", "--mind", f"agent:{model.url}")
    assert (result["manifest"]["pack"]["name"], result["spots"], result["passed"]) == ("private", 8, None)
    assert "legal" in model.requests[0]
    page = f"/bench/{result['run']}"
    assert [client.get(f"{page}/{rest}").status_code for rest in ("", "1/", "ev_loss/")] == [200, 404, 404]
    for shown in (f"{page}/", f"{page}.html", f"{page}.json", "/bench/?pack=private"):
        assert not re.search('private thought|class="card"|127.0.0.1', client.get(shown).text)


def test_without_a_whole_private_pack_a_remote_seat_cannot_sit_the_gate(command, private_pack, monkeypatch):
    monkeypatch.setattr("school.bench.runs.WHOLE_PACK", 9)
    with pytest.raises(InputError, match="bench build"):
        command("bench", "gate", "--mind", "agent:http://127.0.0.1:9/")


def test_an_experiment_tells_menu_effects_from_chance(model, command):
    def answer(request):  # It raises whenever the menu is long.
        properties = request["tools"][0]["function"]["parameters"]["properties"]
        menu = properties["actionId"]["enum"]
        return json.dumps({"actionId": menu[-1] if len(re.findall("A.: (?:Bet|Raise)", prompt(request))) > 1 else "A0"})

    model.answer = answer
    options = "--mind", "model:m", "--decisions", "flat", "--vary", "sizes=1,4", "--spots", 10, "--concurrency", 1
    found = command("bench", "experiment", *options, "--seed", "x")
    assert found["flips"]["flat"]["fragmentation_flip_rate"]["low"] > 0.4
    assert found["variants"][0]["summary"]["manifest"]["experiment"]["seed"] == "x"
    assert (found["flips"]["flat"]["same_menu_flip_rate"]["value"], found["counters"]["pokerDecisions"]) == (0, 40)
    order = [cards_in(request) for request in model.requests]
    assert order[::2] == order[1::2]
    command("bench", "experiment", *options, "--seed", "x")
    assert model.requests[40:] == model.requests[:40]


def test_the_sanity_suite(model, command):
    assert [command("bench", "sanity", "--mind", mind)["passed"] for mind in ("always-call", "machine")] == [8, 10]
    model.script("no idea")
    assert command("bench", "sanity", "--mind", "model:m")["passed"] == 0


def test_pages_open_each_score_onto_its_transcripts_as_text(model, bench, client):
    model.script('{"action": "call", "reason": "<script>alert(1)</script>"}')
    run = bench()["run"]
    overview = client.get(f"/bench/{run}/").text
    links = set(re.findall(rf'href="(/bench/{run}/[^"]+)"', overview))
    assert len(links) > 20
    assert all(client.get(link).status_code == 200 for link in links)
    assert client.get(f"/bench/{run}/ev_loss/?street=river").text.count('class="dealt"') == 3
    report = client.get(f"/bench/{run}.html").text
    for page in (report, client.get(f"/bench/{run}/1/").text, client.get(f"/bench/{run}/ev_loss/").text):
        assert "&lt;script&gt;alert(1)" in page
        assert "<script>alert" not in page
    assert not re.search(r'(href|src)="(?!#)|url\("(?!data:)', report)
    assert client.get(f"/bench/{run}/13/").status_code == 404
    assert client.get(f"/api/v1/bench/runs/{run}").json() == client.get(f"/bench/{run}.json").json()


def test_the_tracks_are_never_ranked_together(model, command, client, private_pack):
    for track in ("raw", "strategy"):
        command("bench", "run", "--mind", f"model:on-{track}", "--track", track, "--pack", "private")
    board = command("bench", "board", "--pack", "private")
    assert command("bench", "show", "last")["mind"] == "on-strategy"  # Not a reference that the board sat.
    assert [[row["mind"] for row in rows if "prompt" in row["manifest"]] for rows in board.values()] == [
        ["on-raw"],
        ["on-strategy"],
    ]
    plot = client.get("/bench/?pack=private&track=strategy").text.partition("</ol>")[0]
    assert ("on-strategy" in plot, "on-raw" in plot, "The Book" in plot) == (True, False, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("run", "--mind", "machine", "--spots", 551), "only 550"),
        (("run", "--mind", "machine", "--pack", "gone"), "no pack called gone"),
        (("compare", "a", "b"), "no finished run"),
        (("experiment", "--mind", "machine"), "must be model:NAME"),
        (("experiment", "--mind", "machine", "--vary", "view=xml,prose"), "Cannot vary"),
        (("experiment", "--mind", "machine", "--vary", "sizes=1,2"), "Only a menu"),
        (("run", "--mind", "machine", "--track", "strategy"), "--track is for a model"),
        (("build", "league-1"), "already a pack"),
    ],
)
def test_bad_input_is_named(command, arguments, cause):
    with pytest.raises((InputError, CommandError), match=cause):
        command("bench", *arguments)
    assert not Answer.objects.exists()
