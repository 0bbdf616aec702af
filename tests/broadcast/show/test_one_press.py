"""The whole machine as a streamer runs it: the command, a server, Chromium, the relay and a listener."""

import re
import subprocess
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from broadcast.show import headless
from tests.support.media import probe
from tests.support.needs import program
from tests.support.processes import LEAGUE, free_port, until
from tests.support.rtmp import KEY, TINY, keyframe_gaps_ms, loudest, pictures


@pytest.fixture
def server(league):
    """The server that the press starts, which no other fixture knows to end."""
    noted = league.folder / "home/show/server.pid"
    found = lambda: psutil.Process(int(noted.read_text().split()[0]))  # noqa: E731
    yield found
    with suppress(OSError, psutil.Error):
        found().kill()


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.django_db
def test_one_press_streams_picture_and_sound_through_a_drop_and_a_crash_leaves_nothing(
    league, server, listener, charts, page
):
    program("espeak-ng")
    league.env |= listener.env | {"LEAGUE_CAST": str(charts), "LEAGUE_CAMERA": "headless", "LEAGUE_PACE": "0.3"}
    port = next(port for port in iter(free_port, None) if port != league.port)
    remote = "--remote", "--remote-host", "127.0.0.1", "--remote-port", port
    press = league.spawn(*LEAGUE, "show", "start", "--port", league.port, *remote, stdin=subprocess.DEVNULL)
    link = until(lambda: press.poll() is not None or re.search(r"http://\S+/pair/\S+", league.output), 600)
    assert press.poll() is None and "LIVE to 127.0.0.1" in league.output

    page.set_viewport_size({"width": 320, "height": 480})
    page.goto(link[0])
    page.get_by_role("button", name="Pair").click()
    expect(page.locator(".tally b")).to_have_text("Live")
    until(lambda: listener.record(2.5) or loudest(listener.recordings[0]) > 0.05)
    listener.record(4.5 - listener.seconds())

    listener.kill()
    expect(page.locator("#panel .alarm")).to_contain_text("dropped")
    listener.start()
    expect(page.locator(".tally")).to_contain_text("1 drop")
    until(lambda: listener.record(4.5) or loudest(listener.recordings[1]) > 0.05)
    assert KEY not in page.content()

    children = server().children(recursive=True)
    server().kill()
    until(lambda: not listener.child.running and not any(map(alive, children)))
    for recording in listener.recordings:
        streams = probe(recording, "stream=codec_name,height")["streams"]
        assert {(one["codec_name"], one.get("height")) for one in streams} == {("h264", 180), ("aac", None)}
        assert set(keyframe_gaps_ms(recording)) == {2000}
        assert pictures(recording, 32, 18)[-1].std(axis=0).max() > 8

    stopped = league.json("show", "stop")
    assert not stopped["on_air"] and stopped["show"] is None and stopped["pages"]["The night"] == "/shows/1/"
    expect(page.locator(".tally b")).to_have_text("Off air")
    league.kill(press)
    expect(page.locator(".lost")).to_be_visible()
    written = [path.read_bytes() for path in (league.folder / "home").rglob("*") if path.is_file()]
    assert not any(KEY.encode() in text for text in [*written, league.output.encode(), str(stopped).encode()])


def test_a_page_that_lacks_a_script_is_not_filmed(tmp_path):
    program("chromium", "chromium-browser", "google-chrome")
    (tmp_path / "page.html").write_text('<script src="scenes.js"></script>Back in a moment')
    with pytest.raises(SystemExit, match=r"scenes\.js is missing"):
        headless.film((tmp_path / "page.html").as_uri(), TINY)
