"""The real control room, relay and slate, streaming to a listener on loopback."""

import math

from broadcast.media.programs import ffmpeg
from broadcast.show import orders, target
from broadcast.show.control import ControlRoom
from broadcast.station import duty, slate, switch
from broadcast.station.models import Station
from tests.support import rtmp
from tests.support.needs import program
from tests.support.processes import until


def master(folder, *colours):
    """Four seconds of each colour."""
    pictures = "".join(f"color={colour}:160x90:r=30:d=4[{colour}];" for colour in colours)
    joined = (
        "".join(f"[{colour}]" for colour in colours) + f"concat=n={len(colours)}[out0];sine=d={4 * len(colours)}[out1]"
    )
    ffmpeg("-f", "lavfi", "-i", pictures + joined, *rtmp.TINY.arguments(), folder / "master.mp4")
    return {"rerun": (folder / "master.mp4").read_bytes()}


def test_a_rerun_the_slate_and_a_rerun_joined_late_go_out_on_one_connection(bench, make_video, tmp_path, monkeypatch):
    program("chromium", "chromium-browser", "google-chrome")
    make_video(seconds=8, files=master(tmp_path, "red", "blue"), ordered_at=bench.now.replace(year=2020))
    make_video(seconds=8, files=master(tmp_path, "red"))
    monkeypatch.setattr(duty, "duty", duty.Duty())
    duty.duty.lines_due = duty.duty.signwriter.not_before = math.inf
    with rtmp.Listener(tmp_path) as listener:
        for name, value in listener.env.items():
            monkeypatch.setenv(name, value)
        switch.turn_on()
        room = ControlRoom("", target.target())

        def air(at, source):
            bench.set(f"2026-03-02 {at}")
            until(lambda: room.tick() or (orders.status().on_air and orders.status().source == source))
            listener.record(seconds=0.8)
            assert not orders.status().live

        try:
            air("03:59:20", "clip")
            air("03:59:29", "slate")
            air("04:00:04.1", "clip")
        finally:
            room.close()
    assert rtmp.colours(listener.recordings[0])[:3] == ["red", "green", "blue"]


def test_the_slate_says_what_is_coming(bench):
    bench.set("2027-03-08 18:50")
    assert slate.card_for(bench.schedule()) == slate.Card("Up next", "The Sit-n-Go", "7 PM CST")
    bench.tick("2027-03-08 19:00")
    assert slate.card_for(bench.schedule()) == slate.Card("Starting soon", "The Sit-n-Go")
    bench.roll()
    assert slate.card_for(bench.schedule()) == slate.PLAIN


def test_the_booth_reads_the_next_line_as_a_block_ends(bench, make_video, monkeypatch):
    program("espeak-ng")
    monkeypatch.setenv("LEAGUE_STREAM_HEIGHT", "180")
    # The test above has Chromium draw one.
    monkeypatch.setattr(slate, "_draw", lambda _, __, to: ffmpeg("-f", "lavfi", "-i", "color=d=0.04", to / "slate.png"))
    on_duty = duty.Duty()
    on_duty.lines_due = math.inf
    bench.set("2027-03-08 18:59:29")
    assert on_duty.standby(Station.get()).clip is None
    bench.set("2027-03-08 18:59:30")
    trail = until(lambda: on_duty.standby(Station.get()).clip)
    on_duty.signwriter.thread.join()
    assert trail.start_s == 0
    assert rtmp.loudest(trail.path) > 0.1
