import hashlib
import json

import pytest
from django.contrib.auth.models import User
from django.db import connection

from engine.charts.chart import parse_chart
from engine.log import events as ev
from engine.rules.structure import sit_n_go
from house.labs import onboarding, registry, seat
from house.labs.pieces import PIECES
from house.models import Entry, Lab
from league.accounts import tokens
from league.games import show
from league.games.table import open_game
from league.minds.lineup import entrant_for, lineup
from league.models import TokenDay
from school.bench import scoring
from school.credentials.models import Line
from school.credentials.nightly import tally_record
from tests.support.games import finish, logged, step
from tests.support.model_server import CALL, ModelServer, Plain, Stream

KEY, PROMPT = "sk-lab-canary-key", "I play few hands, and I play them hard. Canary prompt."


def writes(request):
    """A model that writes a plain book, and calls everything at the table."""
    fields = request["tools"][0]["function"]["parameters"]["properties"]
    if "action" in fields:
        return CALL
    ranges = {"prompt": PROMPT, "raise": "TT+, AK", "call": "22+", "all_in": None}
    return json.dumps({name: kind["enum"][1] if "enum" in kind else ranges[name] for name, kind in fields.items()})


@pytest.fixture
def endpoint():
    with ModelServer() as server:
        server.answer = writes
        yield server


@pytest.fixture
def api(threaded_house, client):
    owners = {name: tokens.issue(User.objects.create_user(name), "test") for name in ("ann", "eve")}

    def call(path, body=None, who="ann"):
        headers = {"Authorization": f"Bearer {owners[who]}"} if who else {}
        data = "" if body is None else json.dumps(body)
        answer = client.generic("GET" if body is None else "POST", f"/api/v1/labs{path}", data, headers=headers)
        assert KEY not in answer.text
        return answer

    return call


@pytest.fixture
def lab(api, endpoint):
    body = {"name": "Acme", "model": "acme-1", "url": endpoint.url, "key": KEY, "price": {"input": 2, "output": 10}}
    made = api("", body)
    assert made.status_code == 201 and made.json()["state"] == "pending"
    return made.json()["id"]


def work(lab, steps=100):
    while steps and Lab.objects.due().exists():
        onboarding.advance(lab)
        steps -= 1
    return Lab.objects.get(id=lab)


def test_nothing_is_called_until_staff_approve_and_the_key_is_never_kept_in_the_clear(lab, endpoint, admin_client):
    onboarding.advance(lab)
    assert not endpoint.requests
    admin_client.post("/admin/house/lab/", {"action": "approve", "_selected_action": lab})
    work(lab, 1)
    assert endpoint.headers[0]["Authorization"] == f"Bearer {KEY}"
    connection.ensure_connection()
    assert KEY not in "".join(connection.connection.iterdump())
    shown = admin_client.get(f"/admin/house/lab/{lab}/change/").text
    assert endpoint.url in shown and KEY not in shown and Lab.objects.get().locked_key not in shown


def test_a_lab_is_sent_nothing_of_the_operators(lab, endpoint, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "the-operators")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer the-operators\nX-Gateway-Key: the-operators")
    registry.approve(lab)
    assert work(lab, 1).pieces and endpoint.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert "the-operators" not in str(endpoint.headers[0])


def test_a_bad_lab_is_refused(api, lab, endpoint):
    assert api("", who="eve").json() == {"labs": []} and api(f"/{lab}/report?month=2027-13").status_code == 400
    sound = {"name": "Other", "model": "m", "url": endpoint.url}
    for bad in (
        {"name": "acme"},
        {"url": "file:///x"},
        {"url": "http://u:p@127.0.0.1/"},
        *({"url": endpoint.url.replace("127.0.0.1", host)} for host in ("localhost.", "2130706433", "0x7f.1")),
        {"key": "a\nb"},
        {"model": ""},
    ):
        assert api("", sound | bad).status_code == 422


def test_a_redirect_is_not_followed_and_an_echoed_key_is_not_shown(api, lab, endpoint):
    with ModelServer() as elsewhere:
        endpoint.script(Plain({"error": f"Moved, {KEY}"}, 307, {"Location": f"{elsewhere.url}/chat/completions"}))
        registry.approve(lab)
        assert "failed 3 times" in work(lab).stalled and not elsewhere.requests
    assert "[key]" in api(f"/{lab}/traces").text


@pytest.mark.parametrize("claimed", [-(10**6), 10**12, 10**400], ids=["negative", "absurd", "past a float"])
def test_a_token_count_that_cannot_be_true_is_neither_priced_nor_spent(api, lab, endpoint, claimed):
    usage = {"prompt_tokens": 100, "completion_tokens": claimed}
    endpoint.script(Stream([{"content": json.dumps({"prompt": PROMPT})}], usage=usage))
    registry.approve(lab)
    assert work(lab, 1).pieces == {"prompt": PROMPT}
    (spent,) = api(f"/{lab}/report").json()["spending"]
    assert (spent["completion_tokens"], spent["cost_usd"], spent["unpriced"]) == (0, None, 1)
    assert 100 < TokenDay.objects.get().tokens < 200


def test_a_model_that_only_thinks_loses_one_piece_and_resumes_from_it(api, lab, endpoint):
    registry.approve(lab)
    work(lab, 3)
    endpoint.script(Stream([{"reasoning": "Hmm. " * 20}], finish="length"))
    work(lab)
    stalled, asked = api(f"/{lab}").json(), len(endpoint.requests)
    assert stalled["pieces_written"] == list(PIECES)[:3] and "ran out of tokens" in stalled["stalled"] and asked < 10

    endpoint.script('{"raise": "T9s+", "call": "", "all_in": ""}', '{"raise": "KK", "call": "", "all_in": ""}')
    api(f"/{lab}/resume", {})
    work(lab, 2)
    endpoint.answer = writes
    assert len(work(lab, 1).pieces) == 4
    told = [request["messages"][1]["content"] for request in endpoint.requests[-2:]]
    assert "Tools disagree" in told[0] and "fold AA" in told[1]


def test_a_lab_is_sealed_gated_seated_and_reported(api, lab, endpoint, short_pack, monkeypatch, client):
    monkeypatch.setattr(scoring, "PASS_MARK_BB", 100)
    registry.approve(lab)
    seated, shown = work(lab), api(f"/{lab}").json()
    assert shown["state"] == "seated" and shown["grade"]["spots"] == shown["book_grade"]["spots"] == 12
    assert hashlib.sha256("{salt}:{prompt}\n{book}".format(**shown).encode()).hexdigest() == shown["seal"]
    assert shown["seal"] in Entry.objects.latest("seq").memo and "Acme" in client.get("/house/challengers/").text
    assert (parse_chart(shown["book"]).preflop[..., 0, 0] == 0).all()  # It has a play for aces on every page.

    game = finish(open_game([seat.entrant(seated), entrant_for("machine")], sit_n_go(3), "lab"))
    system = endpoint.requests[-1]["messages"][0]["content"]
    assert game.delayed and system.startswith(PROMPT) and "Your own book" in system and not logged(game, ev.Receipt)
    tally_record()
    assert Line.objects.filter(name="Acme", mind="lab").exists()

    report, decisions = api(f"/{lab}/report").json(), game.seats.first().decisions
    assert (report["play"]["hands"], report["play"]["decisions"]) == (3, decisions)
    assert report["play"]["net_chips"] == game.hands.latest("number").standings[0]
    spent = {row["purpose"]: row for row in report["spending"]}
    assert sum(row["requests"] for row in spent.values()) == len(endpoint.requests)
    assert spent["table"]["cost_usd"] == pytest.approx(decisions * (100 * 2 + 20 * 10) / 1e6)
    assert not api(f"/{lab}/report?month=2020-12").json()["spending"]
    traces = api(f"/{lab}/traces").json()["traces"]
    assert {one["purpose"]: bool(one["call"]["messages"]) for one in traces} == {"onboarding": 1, "gate": 0, "table": 1}

    # It costs its sponsor money, so it is never seated unasked; and once withdrawn it is never called.
    assert show.start_show(lineup(), unasked=True).seats.last().mind == "chart"
    assert not show.start_show(lineup()).encore and show.featured().seats.last().mind == "lab"
    game, asked = step(open_game([entrant_for("machine"), seat.entrant(seated)], sit_n_go(1))), len(endpoint.requests)
    api(f"/{lab}/withdraw", {})
    assert finish(game).seats.last().fallbacks and len(endpoint.requests) == asked and not Lab.objects.get().locked_key


def test_a_lab_that_misses_the_mark_is_not_seated_and_one_with_no_private_pack_waits(
    lab, short_pack, tmp_path, monkeypatch
):
    monkeypatch.setattr(scoring, "PASS_MARK_BB", 0)
    registry.approve(lab)
    work(lab, len(PIECES) + 2)
    (tmp_path / "packs").rename(tmp_path / "away")
    assert "private pack" in work(lab).stalled
    (tmp_path / "away").rename(tmp_path / "packs")
    registry.resume(lab)
    assert work(lab).state == "refused" and show.start_show(lineup()).seats.last().mind == "chart"
