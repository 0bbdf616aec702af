import json
import re
from collections import Counter
from threading import Event

import httpx2
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.model_server import CALL, Stream
from tests.support.needs import ROOT
from tests.support.processes import LEAGUE, first_frame, free_port, until
from tests.support.rooms import RemoteOwner, passive


def cast_without_the_engine(league):
    """Its flop solves would only slow these tests."""
    path = league.folder / "cast.toml"
    path.write_text((ROOT / "league/minds/cast.toml").read_text().replace("engine = true", ""))
    return str(path)


def hang_on_the_flop(model):
    """Returns an event that is set while the model is thinking, for far too long, about its first flop."""
    thinking = Event()

    def answer(request):
        if "Street: flop" in request["messages"][1]["content"] and not thinking.is_set():
            thinking.set()
            return Stream([{"reasoning": "Still thinking"}, 60.0])
        return CALL

    model.answer = answer
    return thinking


def watch_a_kill(league, model, kill_and_restart):
    """Kill the process that is taking a turn, and see that hand finish with nothing lost or doubled."""
    with league.watch() as viewer:
        frame = first_frame(viewer, lambda frame: frame["street"] == "flop")
        until(lambda: viewer.send("table") or json.loads(viewer.recv(timeout=30))["draft"] == "Still thinking")
    before = league.log(frame["game"])
    kill_and_restart()
    with league.watch() as viewer:
        assert first_frame(viewer, lambda later: later["hand"] > frame["hand"])["game"] == frame["game"]
    after = league.log(frame["game"])
    assert after[: len(before)] == before
    assert league.verify(frame["game"], "--unfinished")["hands"] >= frame["hand"]
    ended = max(at for at, line in enumerate(after) if line["type"] == "hand_closed")
    counts = Counter(line["type"] for line in after[:ended])
    assert counts["to_act"] == counts["decided"] == counts["acted"]
    assert not any(line["event"]["how"] == "fallback" for line in after if line["type"] == "decided")
    assert "Traceback" not in league.output


@pytest.fixture
def six_models(league, model):
    league.env |= (
        model.env
        | {"LEAGUE_PACE": "0.02", "LEAGUE_CAST": cast_without_the_engine(league)}
        | {f"OPENAI_PLAYER{slot}": "m" for slot in range(1, 7)}
    )
    hang_on_the_flop(model)


def test_a_server_killed_mid_hand_resumes_that_hand(league, model, six_models):
    server = league.up()
    watch_a_kill(league, model, lambda: (league.kill(server), league.up()))


def test_an_embedded_server_relays_a_terminals_game_and_keeps_strangers_out(league):
    server = league.up("--no-show")
    assert "The table is dark" in league.get("/") and "/admin/enter/" in until(lambda: league.output)
    assert "already running" in league.run("up", "--port", free_port()).stderr
    with pytest.raises(InvalidStatus):
        league.watch(origin="https://elsewhere.example")
    league.spawn(*LEAGUE, "play", "--seat", "rose", "moose", "--hands", 100_000)
    game = until(lambda: re.search(r'href="/games/(\w+)/"', league.get("/games/")))[1]
    with league.watch(f"/ws/games/{game}/") as viewer:
        joined = first_frame(viewer, lambda frame: True)
        assert first_frame(viewer, lambda frame: frame["hand"] > joined["hand"] + 2)
    server.terminate()
    assert server.wait(30) == 0


def test_in_a_cluster_another_worker_finishes_a_killed_workers_hand(league, model, six_models, cluster):
    league.up("--no-worker")
    worker = league.spawn(*LEAGUE, "worker")
    watch_a_kill(league, model, lambda: (league.kill(worker), league.spawn(*LEAGUE, "worker", "--beat")))


def test_in_a_cluster_chart_games_follow_one_another(league, cluster):
    shove = 'version = 1\nname = "Shove"\npreflop = [{ situations = [], all_in = "any" }]'  # So a game is a few hands.
    pros = (f'pros.{name} = {{ name = "{name}", colour = "#ffffff", chart = "shove.toml" }}' for name in "abc")
    (league.folder / "shove.toml").write_text(shove)
    (league.folder / "cast.toml").write_text("\n".join(["version = 1", *pros]))
    league.env |= {"LEAGUE_PACE": "0", "LEAGUE_CAST": str(league.folder / "cast.toml")}
    league.up()
    with league.watch() as viewer:
        ended = first_frame(viewer, lambda frame: frame["step"] == "closed")
        assert first_frame(viewer, lambda frame: frame["game"] != ended["game"])
    assert league.verify(ended["game"])["closed"]


def test_in_a_cluster_another_workers_move_wakes_a_long_poll_and_reaches_a_rooms_viewer(league, cluster):
    league.up("--no-show", "--no-worker")
    ann = RemoteOwner(league, "ann")
    room = ann.create()
    for step, body in (("join", {}), ("house", {"mind": "machine"}), ("start", {})):
        ann.post(f"rooms/{room}/{step}", **body)
    with league.watch(f"/ws/games/{room}/") as viewer:
        league.spawn(*LEAGUE, "worker")
        seen = ann.look(room, "?wait=60")
        answers = {ann.act(room, passive(seen), seen["version"], "twice").text for _ in range(2)}
        acted = first_frame(viewer, lambda frame: frame["step"] == "action" and frame["subject"] == 0)
    assert len(answers) == 1 and [seat["cards"] for seat in acted["seats"]] == [None, None]


def test_behind_a_tls_proxy_the_site_insists_on_https_and_throttles_each_caller_apart(league):
    league.env["LEAGUE_URL"] = "https://poker.example"
    assert league.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    league.up("--no-show")
    with httpx2.Client(base_url=league.url, headers={"Host": "poker.example"}, trust_env=False) as proxy:
        assert proxy.get("/games/").headers["Location"] == "https://poker.example/games/"
        assert "microsession-v1" in httpx2.post(f"{league.url}/house/integrity/detect", trust_env=False).text
        proxy.headers["X-Forwarded-Proto"] = "https"
        door = proxy.get("/account/sign-in/")
        assert "Secure" in door.headers["Set-Cookie"] and "Strict-Transport-Security" in door.headers
        assert "default-src 'self'" in door.headers["Content-Security-Policy"]

        def knock(caller):
            csrf = door.cookies["csrftoken"]
            headers = {"X-Forwarded-For": caller, "Cookie": f"csrftoken={csrf}", "Origin": "https://poker.example"}
            return proxy.post("/account/sign-in/", data={"csrfmiddlewaretoken": csrf}, headers=headers).status_code

        until(lambda: knock("192.0.2.1") == 429)
        assert knock("192.0.2.2") == 200
