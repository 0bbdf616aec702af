"""The control room in this process, with a stand-in for OBS as its camera."""

from contextlib import ExitStack, contextmanager
from datetime import timedelta
from threading import Event, Thread

import psutil
import pytest
from django.db import connection
from django.utils import timezone

from broadcast.overlay import studio
from broadcast.show import cameraman, orders, preflight
from broadcast.show.control import ControlRoom
from broadcast.show.models import Channel, Show
from broadcast.show.obs.camera import OURS
from broadcast.show.obs.client import proof
from broadcast.show.signals import Clip, Standby, between_shows, show_ended
from broadcast.show.target import target
from engine.errors import InputError
from league.games import show as stage
from league.games.models import Game
from league.minds.lineup import lineup
from tests.support.model_server import CALL, Stream, refusal
from tests.support.obs import FakeObs
from tests.support.processes import until
from tests.support.rtmp import KEY, colours

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def obs(clips, listener, charts, monkeypatch):
    monkeypatch.setattr(preflight, "LEAST_MEMORY", 0)
    monkeypatch.setattr(preflight, "ffmpeg", lambda: "As the one-press test finds")
    with FakeObs(clips["blue"]) as running:
        for name, value in (running.env | listener.env).items():
            monkeypatch.setenv(name, value)
        yield running


@contextmanager
def control_room():
    room, closing = ControlRoom("http://127.0.0.1:1", target()), Event()

    def tick():
        while not closing.wait(0.1):
            room.tick()
        connection.close()

    room.tick()
    (thread := Thread(target=tick)).start()
    try:
        yield room
    finally:
        closing.set()
        thread.join()
        room.close()


@contextmanager
def heard(signal, receiver):
    signal.connect(receiver)
    yield
    signal.disconnect(receiver)


def settled(show):
    until(lambda: Show.objects.get(id=show.id).state not in ("starting", "stopping"))
    return Show.objects.get(id=show.id)


def test_the_handshake_matches_the_protocols_own_example():
    salt, challenge = "lM1GncleQOaCu9lT1yeUZhFYnqhsLLP1G5lAGo3ixaI=", "+IxH4CnCiqpX1rM9scsNynZzbOe4KhDeYcTNS3PDaeY="
    assert proof("supersecretpassword", salt, challenge) == "1Ct943GAT+6YQUUX47Ia/ncufilbe6+oD6lY+5kaCu4="


def test_a_show_takes_over_from_a_rerun_and_leaves_all_as_it_found_it(obs, listener, clips, client, monkeypatch):
    monkeypatch.setattr(cameraman, "RETRY_S", 0.5)
    before, ended = stage.start_show(lineup()), []
    standby = Standby(clips["red"], Clip("A rerun", clips["green"]))
    with (
        heard(between_shows, lambda **_: standby),
        heard(show_ended, lambda show, **_: ended.append(show)),
        control_room(),
    ):
        until(lambda: orders.status().on_air and orders.status().source == "slate")  # The rerun has run out.
        assert not orders.status().live
        show = settled(orders.start_show("sit-n-go", once="Monday"))
        assert show.state == "on air", show.trouble
        assert orders.start_show("sit-n-go", once="Monday") == show
        until(lambda: orders.status().live)
        assert stage.featured() == show.game != before and not show.game.encore
        assert client.get(show.get_absolute_url()).status_code == 404

        assert obs.collections[OURS]["The table"]["The table page"]["url"] == "http://127.0.0.1:1/overlay/table/?voice"
        assert "keyint=60" in obs.profiles[OURS]["x264Settings"] and obs.muted == {"Mic"}
        assert KEY not in str(obs.profiles)
        orders.hold_scene("standings")
        until(lambda: obs.cuts == ["Starting soon", "Standings"])

        obs.stream.end()
        assert "lost its picture" in until(lambda: orders.status().alarm)
        until(lambda: orders.status().live and not orders.status().alarm)

        orders.stop_show()
        show = settled(show)
        until(lambda: orders.status().source == "slate")
        listener.record(1)
        assert orders.status().drops == 0

    assert (show.state, show.game.result, show.game.encore, ended) == ("over", "Stopped", True, [show])
    assert (obs.profile, obs.collection, obs.streaming) == ("Mine", "Mine", False)
    assert obs.profiles["Mine"] == {"service": {"key": "theirs"}}
    assert (studio.current().showing, studio.current().on_air) == ("table", False)
    assert show.game_id in client.get(show.get_absolute_url()).text
    assert show.get_absolute_url() in client.get("/shows/").text
    assert [colour for colour in colours(listener.recordings[0]) if colour != "red"][:2] == ["green", "blue"]
    assert colours(listener.recordings[0])[-1] == "red"


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        ("disk", "Make room"),
        ("model", "OPENAI_API_KEY"),
        ("slow model", "LEAGUE_CLOCK_SECONDS"),
        ("password", "LEAGUE_OBS_PASSWORD"),
        ("no browser", "no browser source"),
        ("old", "Update it to 31"),
        ("recording", "already streaming or recording"),
        ("no listener", "Check LEAGUE_STREAM_URL"),
    ],
)
def test_a_failed_step_undoes_the_rest_and_names_the_remedy(obs, listener, model, monkeypatch, settings, fault, remedy):
    if fault == "disk":
        monkeypatch.setattr(preflight, "LEAST_DISK", 2**70)
    if "model" in fault:
        monkeypatch.setenv("OPENAI_PLAYER3", fault.replace(" ", "-"))
        model.script(refusal("No.", 401) if fault == "model" else Stream([0.1, {"content": CALL}]))
        settings.LEAGUE_CLOCK_S = 0.05
    if fault == "password":
        monkeypatch.setenv("LEAGUE_OBS_PASSWORD", "wrong")
    if fault == "no listener":
        listener.kill()
    if fault == "old":
        obs.version = "30.2.3"
    obs.kinds, obs.recording = ["color_source"] if fault == "no browser" else obs.kinds, fault == "recording"

    with control_room() as room:
        show = settled(orders.start_show("cash"))
        assert show.state == "failed" and remedy in show.trouble and show.steps[-1]["state"] == "failed"
        assert not room.player.relay.feeds and not Game.objects.exists() and not studio.current().on_air
        assert (obs.profile, obs.collection, obs.streaming) == ("Mine", "Mine", False)


def test_a_second_server_waits_for_the_lease_and_carries_the_same_game_on(obs, listener, settings):
    settings.CLUSTER = True
    with ExitStack() as first, ExitStack() as second:
        first.enter_context(control_room())
        spare = second.enter_context(control_room())
        settings.CLUSTER = False  # The rest of a cluster needs Redis.
        show = settled(orders.start_show("cash"))
        assert show.state == "on air" and spare.player is None

        first.close()
        until(lambda: not listener.child.running)
        listener.start()
        until(lambda: orders.status().live)
        assert list(Game.objects.open()) == [show.game] and orders.current_show() == show

        obs.socket.close(4011)
        orders.hold_scene("break")
        until(lambda: not orders.current_show())
        assert "ended the league's session" in settled(show).trouble


def test_nothing_is_on_air_once_the_lease_runs_out(staffed):
    show, long_ago = orders.start_show("sit-n-go"), timezone.now() - timedelta(hours=1)
    Show.objects.update(state="on air", heard_at=long_ago)
    Channel.objects.update(connected_at=long_ago, source="show")
    assert orders.status().live

    Channel.objects.update(leased_until=long_ago)
    assert not orders.status().on_air and not orders.status().live and "stopped" in orders.status().alarm
    stage.sweep()
    assert "away too long" in settled(show).trouble and not orders.status().alarm


def test_orders_that_cannot_be_met_are_refused_and_leave_no_show(staffed):
    for kind, cause in {"final": "No final", "classroom": "no lesson", "bingo": "not a kind"}.items():
        with pytest.raises(InputError, match=cause):
            orders.start_show(kind)
    orders.set_dark(True)
    with pytest.raises(InputError, match="dark"):
        orders.start_show("cash")
    assert not Show.objects.exists()

    orders.set_dark(False)
    orders.start_show("cash")
    with pytest.raises(InputError, match="already starting"):
        orders.start_show("sit-n-go")
    orders.set_dark(True)
    assert orders.current_show().state == "stopping"


@pytest.mark.parametrize(
    ("options", "fits"), [("--cache-ram 0", True), ("-cram 99999999", False), ("--cache-ram -1", False)]
)
def test_a_local_servers_prompt_cache_must_fit_in_memory(league, tmp_path, monkeypatch, options, fits):
    (server := tmp_path / "llama-server").write_text("#!/bin/sh\nsleep 600\n")
    server.chmod(0o755)
    process = league.spawn(server, "--port", league.port, *options.split())
    until(lambda: psutil.Process(process.pid).name() == "llama-server")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{league.url}/v1")
    monkeypatch.setenv("OPENAI_PLAYER3", "small")
    step = preflight.attempt("Prompt cache", preflight.prompt_cache)
    assert (step.state == "ok", "--cache-ram" in step.says, "Capped" in step.says) == (fits, not fits, fits)


def test_a_missing_stream_key_is_not_blamed_on_ffmpeg():
    checks = preflight.checks("classroom", "headless")
    key, ffmpeg = (preflight.attempt(name, checks[name]) for name in ("Stream key", "ffmpeg"))
    assert (key.state, ffmpeg.state) == ("failed", "ok") and "LEAGUE_STREAM_KEY in .env" in key.says
