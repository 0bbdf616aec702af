import os
import re
import signal
import subprocess
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

from broadcast.media.programs import MediaError, ffmpeg, find
from broadcast.tape import segments, sound
from broadcast.tape.camera import Camera
from broadcast.tape.edit import EditList, Shot
from broadcast.tape.render import Film, join, render
from broadcast.tape.script import analyst, caller
from broadcast.tape.segments import FPS, Stretch
from broadcast.tape.shorts import cut_short
from broadcast.tape.timeline import Timeline
from engine.errors import InputError
from tests.support.games import finish, seat
from tests.support.media import keyframes, streams
from tests.support.processes import until
from tests.support.tape import lens_cap, plain, played, studio  # noqa: F401

pytestmark = pytest.mark.usefixtures("studio")


def slates(*headings, seconds=20):
    shots = [
        Shot(kind="locker", start_ms=1000 * seconds * at, ms=1000 * seconds, heading=one)
        for at, one in enumerate(headings)
    ]
    return EditList(title="Slates", shots=shots)


def pictures(path, size=(64, 36)):
    grey = ffmpeg("-i", path, "-s", "{}x{}".format(*size), "-pix_fmt", "gray", "-f", "rawvideo", "-")
    return np.frombuffer(grey, np.uint8).reshape(-1, *size[::-1]).astype(int)


def loudness(path):
    command = [find("ffmpeg"), "-i", path, "-af", "ebur128", "-f", "null", "-"]
    return float(re.findall(r"I: +(\S+) LUFS", subprocess.run(command, capture_output=True, text=True).stderr)[-1])


@pytest.mark.django_db
def test_an_episode_comes_with_all_its_files_and_changes_on_its_cues(command, tmp_path, monkeypatch):
    stills, still = [], Camera.still
    monkeypatch.setattr(Camera, "still", lambda camera, ms: stills.append(ms) or still(camera, ms))
    game, out = finish(seat("moose", "petey", hands=3)), tmp_path / "an episode.mp4"
    made = command("tape", "episode", game.id, "--max-seconds", 22, "--rerun", "--out", out)
    files, found = made["files"], streams(out)
    assert made["seconds"] == 22 and len(stills) < made["seconds"] * FPS / 10
    assert int(found["h264"]["nb_frames"]) == round(made["seconds"] * FPS)
    assert float(found["aac"]["duration"]) == pytest.approx(made["seconds"], abs=1 / FPS)
    assert keyframes(out) == keyframes(files["rerun"]) == list(np.arange(0, made["seconds"], 2))
    assert loudness(out) == pytest.approx(-16, abs=2)
    assert "<v Lou>This is the Agent Poker League." in (tmp_path / "an episode.vtt").read_text()
    assert streams(files["thumbnail"])["mjpeg"]["width"] == 256 and streams(files["rerun"])["h264"]["height"] == 180

    master = pictures(out)
    changes = np.flatnonzero(np.abs(np.diff(master, axis=0)).max(axis=(1, 2)) > 12) + 1
    assert len(changes) > 10 and set(changes) <= {round(ms * FPS / 1000) for ms in stills}
    corner = np.s_[:, 1:3, -7:-2]
    assert (pictures(files["rerun"])[corner] - master[corner]).mean(axis=(1, 2)).min() > 60, (
        "REPLAY is in every picture."
    )


def test_three_hundred_segments_join_with_the_sound_within_a_frame(studio, tmp_path):  # noqa: F811
    shades = {}
    for colour in ("black", "white"):
        shades[colour] = Stretch(0, 100, studio / "segments" / f"{colour}.mp4")
        segments.encode([(plain(colour), 3)], shades[colour])
    edit = slates("", seconds=30)
    edit.stings = [29_900]
    sound.record(edit, tmp_path / "sound.m4a")
    join([shades["black"]] * 299 + [shades["white"]], tmp_path / "sound.m4a", out := tmp_path / "out.mp4")

    assert [float(one["duration"]) for one in streams(out).values()] == pytest.approx([30, 30], abs=1 / FPS)
    heard = np.frombuffer(ffmpeg("-i", out, "-ac", "1", "-ar", "8000", "-f", "s16le", "-"), "<i2")
    flash, sting = (pictures(out, (4, 4))[:, 0, 0] > 128).argmax() / FPS, (np.abs(heard) > 500).argmax() / 8000
    assert flash == pytest.approx(29.9) and abs(sting - flash) < 1 / FPS


def test_every_voice_is_as_loud_as_the_next(tmp_path):
    levels = []
    for speaker in (caller, analyst):
        tape = Timeline(EditList(title=""), sound.speaking_time)
        tape.cut("wide")
        tape.say(speaker("It is pocket aces against ten nine suited, for the chip lead."))
        sound.record(tape.finish(), tmp_path / "line.m4a")
        levels.append(loudness(tmp_path / "line.m4a"))
    assert levels[0] == pytest.approx(levels[1], abs=2)


def test_the_flat_look_draws_a_moment_the_same_whatever_came_before():
    hand = played("AsAh 7c2d", "7h2s9cJd3h", "raise 300, call, raise 700, call", losses={0: 50, 1: 50})
    cut_short(tape := Timeline(EditList(title="", shape="vertical")), hand, "A test")
    film = Film(tape.finish(), "flat", "standard")
    moments = [beat.start_ms + 500 for beat in film.edit.beats]
    with film.camera() as camera:
        forwards, backwards = ({ms: camera.still(ms) for ms in order} for order in (moments, moments[::-1]))
    assert forwards == backwards and len(set(forwards.values())) == len(moments)


def test_a_change_spoils_only_the_segments_that_show_it():
    def names(*headings):
        return [stretch.path for stretch in Film(slates(*headings), "flat", "standard").stretches]

    same = [old == new for old, new in zip(names(*"ABCDE"), names(*"ABXDE"), strict=True)]
    assert same == [True, True, False, False, True]  # A look may draw the shot that it is leaving.


def wrap_ffmpeg(monkeypatch, script, before):
    """The real ffmpeg, after a line of shell that knows the `last` argument."""
    monkeypatch.delenv("LEAGUE_FFMPEG", raising=False)
    script.write_text(f'#!/bin/sh\nfor last; do :; done\n{before}\nexec {find("ffmpeg")} "$@"\n')
    script.chmod(0o755)
    monkeypatch.setenv("LEAGUE_FFMPEG", str(script))


@pytest.mark.usefixtures("lens_cap")
def test_a_render_that_is_killed_resumes_from_its_finished_segments(tmp_path, monkeypatch):
    out, count, edit = tmp_path / "out.mp4", tmp_path / "encodes", slates("One", "Two")
    edit.shots[1].ms = 1000
    second_hangs = f"echo >> {count}; [ $(wc -l < {count}) = 2 ] && exec sleep 600"
    wrap_ffmpeg(monkeypatch, tmp_path / "ffmpeg", f"case $last in *segment.mp4) {second_hangs};; esac")

    (first := get_context("fork").Process(target=lambda: os.setsid() or render(edit, "flat", out))).start()
    try:
        until(lambda: len(count.read_text()) == 2)
    finally:
        os.killpg(first.pid, signal.SIGKILL)
        first.join()
    assert not out.exists()

    render(edit, "flat", out)
    assert len(count.read_text()) == 3 and streams(out)["h264"]["nb_frames"] == "630"


@pytest.mark.usefixtures("lens_cap")
def test_a_folders_name_means_nothing_to_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := Path("-take:100%d")).mkdir()
    files = render(slates("One", seconds=1), "flat", folder / "out.mp4")
    assert set(folder.iterdir()) == set(files.values())


def test_a_vertical_video_is_not_stretched_into_a_rerun(tmp_path):
    with pytest.raises(InputError, match="no rerun master"):
        render(EditList(title="", shape="vertical"), "flat", tmp_path / "out.mp4", beside=["rerun"])


@pytest.mark.parametrize("program", ["ffmpeg", "chromium", "espeak-ng"])
def test_a_missing_program_is_named(program, tmp_path, monkeypatch):
    monkeypatch.setenv(f"LEAGUE_{program.upper().replace('-', '_')}", "/nowhere")
    with pytest.raises(MediaError, match=f"Install {program}"):
        render(slates("One"), "flat", tmp_path / "out.mp4")
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_last_video_as_it_was(studio, tmp_path, monkeypatch):  # noqa: F811
    """The real ffmpeg writes one of its files to a device that is always full."""
    (out := tmp_path / "videos" / "out.mp4").parent.mkdir()
    out.write_text("The last video")
    edit, jpeg = slates("One", seconds=2), plain("black")
    (stretch,) = Film(edit, "flat", "standard").stretches
    segments.encode([(jpeg, 60)], stretch)
    whole = stretch.path.read_bytes()
    for doomed, job in (
        ("segment.mp4", lambda: segments.encode([(jpeg, 60)], stretch)),
        ("sound.m4a", lambda: render(edit, "flat", out)),
        ("video.mp4", lambda: render(edit, "flat", out)),
    ):
        wrap_ffmpeg(monkeypatch, tmp_path / "ffmpeg", f'case $last in *{doomed}) ln -s /dev/full "$last";; esac')
        with pytest.raises(MediaError, match="The disk is full"):
            job()
        assert list(out.parent.iterdir()) == [out] and out.read_text() == "The last video"
        assert stretch.path.read_bytes() == whole and not list((studio / "work").iterdir())
