"""Arguments, uploads and requests that are mistyped or too large."""

import random
import socket
from zipfile import ZipFile

import numpy as np
import pytest
from django.core.management import CommandError
from websockets.exceptions import ConnectionClosed

from broadcast.station import grid
from engine.charts.chart import Chart, machine
from engine.charts.writing import write_chart
from engine.errors import InputError
from engine.formats.phh_replay import replay_phh
from house.challengers.reading import Upload, read_uploads
from league.minds.cast import cast
from league.minds.lineup import entrant_for
from league.minds.replies import read_reply
from league.server.intake import MOST_BODY_MB, MOST_MESSAGE_BYTES
from league.terminal.command import within
from tests.support.fuzz import attempt, mangled
from tests.support.games import finish, seat


@pytest.mark.parametrize("run", ["\n", " ", "{//", '\\"', '"\\'])
def test_a_reply_that_runs_away_after_its_answer_is_still_read(run):
    assert read_reply('{"action": "call", "reason": "a"' + run * 300_000)[::3] == ("call", "salvaged")


def test_a_mangled_upload_cast_or_grid_is_read_or_refused(settings, tmp_path):
    def as_cast(text):
        settings.LEAGUE_CAST.write_text(text)
        return cast()

    def as_upload(text):
        return read_uploads([Upload("btn.csv", text.encode())])

    pro = '[pros.{0}]\nname = "{0}"\ncolour = "#6fd3ff"\nchart = "rose"\n'
    rng, settings.LEAGUE_CAST = random.Random(1), tmp_path / "cast.toml"
    for reader, text in (
        (as_cast, "version = 1\n" + pro.format("a") + pro.format("b")),
        (as_upload, "BTN open: 22+\nBB vs BTN 3-bet: 99+\nSB 10bb all in: A2+"),
        (as_upload, ("0,5;" * 12 + "1\n") * 13),
        (grid.parse, grid.DEFAULT.read_text()),
    ):
        assert 0 < sum(attempt(reader, mangled(text, rng)) is None for _ in range(100)) < 100


@pytest.mark.parametrize("line", [b"\n", b"AA\r", b"1;"])
def test_an_upload_of_endless_lines_or_cells_is_refused(line):
    with pytest.raises(InputError, match="limit of 10,000 lines"):
        read_uploads([Upload("btn.txt", line * 600_000)])


def test_the_fullest_chart_that_the_site_writes_can_be_seated(tmp_path):
    mixes = np.random.default_rng(1).dirichlet([1] * 5, len(machine().cells)).astype(np.float32)
    (tmp_path / "full.toml").write_text(write_chart(Chart("", mixes, machine().named), "Full"))
    assert entrant_for(f"chart:{tmp_path}/full.toml").player.name == "Full"


def test_a_fault_in_a_cast_or_a_chart_says_whose_it_is(settings, tmp_path):
    text, settings.LEAGUE_CAST = settings.LEAGUE_CAST.read_text(), tmp_path / "cast.toml"
    settings.LEAGUE_CAST.write_text(text.replace('"#b9a2ff"', '"violet"'))
    with pytest.raises(InputError, match=r"cast.toml: In \[pros.professor\].*colour"):
        cast()
    with pytest.raises(InputError, match=r"cast.toml: Not a chart"):
        entrant_for(f"chart:{settings.LEAGUE_CAST}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["integrity", "corpus", "--out", "absent/corpus.json"], "There is no folder absent"),
        (["export", "last", "--out", "."], "is a folder"),
        (["play", "--resume", ""], "--resume is empty"),
        (["play", "--hands", "1.000"], "'1.000' is not a whole number"),
        (["solve", "--target", "0,5"], "with a point for decimals"),
        (["school", "lesson", "--day", "1/2/27"], "year-month-day"),
        (["verify", "log.jsonl", "--last-hash", ""], "the whole hash"),
    ],
)
def test_a_bad_argument_is_refused_before_any_work(command, arguments, cause):
    with pytest.raises((InputError, CommandError), match=cause):
        command(*arguments)


def test_a_count_may_be_written_with_commas():
    assert within(1, 10**6)("10,000") == 10_000


@pytest.mark.django_db
def test_an_export_is_in_the_format_that_its_name_says(command, tmp_path):
    finish(seat("machine", "rose"))
    command("export", "last", "--out", tmp_path / "game.PHH")
    assert len(replay_phh((tmp_path / "game.PHH").read_text())) == 1


@pytest.mark.django_db
def test_a_backup_zipped_again_in_a_way_that_cannot_be_read_is_named(command, tmp_path):
    with ZipFile(tmp_path / "b.zip", "w") as archive:
        archive.writestr("manifest.json", "{}")
        archive.getinfo("manifest.json").flag_bits |= 1
    with pytest.raises(InputError, match="password required"):
        command("restore", tmp_path / "b.zip")


@pytest.mark.parametrize("row", ["league/graderequest/" + "9" * 20, "house/tournament/%00"])
def test_an_id_that_no_database_takes_is_not_found(admin_client, row):
    assert admin_client.get(f"/admin/{row}/change/").status_code == 404


def test_the_server_refuses_a_body_or_a_message_past_its_limit(league):
    league.up("--no-show")
    too_many = (MOST_BODY_MB << 20) + 1
    for rest in (
        b"Content-Length: %d\r\n\r\n" % too_many,
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s" % (too_many, bytes(too_many)),
    ):
        with socket.create_connection(("127.0.0.1", league.port), timeout=60) as caller:
            caller.sendall(b"POST /house/challengers/preview/ HTTP/1.1\r\nHost: 127.0.0.1\r\n" + rest)
            assert caller.recv(1000).startswith(b"HTTP/1.1 413")
    for messages in ["x" * (MOST_MESSAGE_BYTES + 1)], ["table"] * 20_000:
        with league.watch() as viewer, pytest.raises(ConnectionClosed):
            assert viewer.recv(60) == "null"
            for message in messages:
                viewer.send(message)
            for _ in messages:
                viewer.recv(60)
    assert league.get("/healthz") and "Traceback" not in league.output
