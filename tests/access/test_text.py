"""Names and model text in what is not a response. The walk covers pages, feeds and the spreadsheet."""

import json
import re
import subprocess
import tomllib
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace
from rich.table import Table

from broadcast.tape import segments, sound
from broadcast.tape.edit import Chapter, EditList, Line, Shot
from broadcast.tape.render import Film
from engine.formats.history import History
from engine.formats.ohh import write_ohh
from engine.formats.phh import write_phh
from engine.formats.pokerstars import write_pokerstars
from league.minds.answers import aired
from league.terminal.command import console
from tests.support.awkward import NAME, SAID
from tests.support.hands import deal, opening_for, recorded
from tests.support.needs import ROOT
from tests.support.tape import plain, studio  # noqa: F401


def history(*names):
    opening = opening_for(len(names))
    players = tuple(replace(player, name=name) for player, name in zip(opening.players, names, strict=True))
    events = recorded(deal([400] * 3, "AsAd KsKd 7c2d", "2h8c9dJh4s", "raise 400, call, call"))
    return History(replace(opening, players=players), events, datetime(2027, 1, 2, tzinfo=UTC))


@pytest.mark.parametrize(
    "names",
    [
        (NAME, "*** SUMMARY ***", "Dealt to Bob [Qs Qh]"),
        ("PokerStars Hand #1:", "Bob (5 in chips)", "\\\"]' | Rake 9"),
        ("a[b", "a]b", "a-b"),
    ],
)
def test_a_name_adds_nothing_to_a_hand_history(names):
    hand = history(*names)
    assert tomllib.loads(write_phh(hand))["1"]["players"] == list(names)
    assert [player["name"] for player in json.loads(write_ohh(hand))["ohh"]["players"]] == list(names)
    awkward, usual = write_pokerstars(hand), write_pokerstars(history("Ann", "Bob", "Eve"))
    assert re.findall(r"[:\[\]()*#|\n]", awkward) == re.findall(r"[:\[\]()*#|\n]", usual)
    assert len(set(re.findall(r"Seat \d: (.*) \(400 in chips", awkward))) == 3


def test_no_name_or_line_reaches_a_programs_arguments_or_breaks_a_caption(studio, tmp_path, monkeypatch):  # noqa: F811
    said, commands, run = aired(SAID), [], subprocess.run
    line = Line(ms=500, speaker=NAME, colour="#ffffff", voice=NAME, text=said)
    shot = Shot(kind="title", start_ms=0, ms=500, heading=NAME)
    edit = EditList(title=NAME, description=said, shots=[shot], lines=[line], chapters=[Chapter(0, SAID)])
    film, files = (
        Film(edit, "flat", "standard"),
        {part: tmp_path / part for part in ("video", "captions", "chapters", "rerun")},
    )
    segments.encode([(plain("black"), 15)], *film.stretches)
    monkeypatch.setattr(subprocess, "run", lambda command, **how: commands.append(command) or run(command, **how))
    sound.record(edit, tmp_path / "sound.m4a")
    film.finish(tmp_path / "sound.m4a", files)

    assert all(program in str(commands) for program in ("espeak-ng", "ffmpeg")) and "xss" not in str(commands)
    for part in ("captions", "chapters"):
        _, *cues = files[part].read_text().strip().split("\n\n")
        assert cues and all(re.fullmatch(r"[\d:.]+ --> [\d:.]+\n(<v [^<>\n]+>)?[^<>\n]+", cue) for cue in cues)


def test_a_terminal_is_sent_no_escape_and_reads_no_markup():
    table = Table(SAID)
    table.add_row(SAID)
    with console.capture() as printed:
        console.print(SAID, table)
    assert printed.get().count("[/b]{0} \ufffd[2J\ufffd\ufffd") == 3


def test_only_these_files_turn_text_into_markup():
    sinks = {
        "templates/**/*.html": r"\|safe|autoescape off|<[a-z][^<>\"']*=\{[{%]",
        "static/**/*.js": r"(inner|outer|Adjacent)HTML|document\.write|DOMParser|ContextualFragment",
        **{
            f"{package}/**/*.py": r"mark_safe|SafeString\(|shell=True|drawtext"
            for package in ("broadcast", "house", "school", "league")
        },
    }
    found = {
        str(path.relative_to(ROOT))
        for files, sink in sinks.items()
        for path in ROOT.glob(files)
        if "vendor" not in path.parts and re.search(sink, path.read_text())
    }
    assert found == {
        "templates/school/bench/report.html",  # The league's own stylesheets.
        "static/broadcast/js/overlay/scenes.js",  # A board that the server's templates made.
        "broadcast/templatetags/on_air.py",  # A page that they made, with its text escaped again.
    }
