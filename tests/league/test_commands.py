import socket
import sys

import pytest
from django.core.management import call_command

from engine.errors import InputError
from engine.formats.phh_replay import replay_phh
from league.cli import COMMANDS
from tests.support.needs import ROOT
from tests.support.processes import until

RIVER = "--board", "2c2d7h8sKd", "--oop", "QQ", "--ip", "AA,33", "--pot", 100, "--stack", 100, "--bets", 100


def test_the_help_lists_every_command():
    assert set(COMMANDS) == {path.stem for path in ROOT.glob("[a-z]*/management/commands/[a-z]*.py")}


@pytest.mark.django_db
def test_the_models_match_their_migrations():
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.django_db
def test_a_game_is_played_exported_and_checked(command, tmp_path):
    played = command("play", "--seat", "machine", "--seat", "Auntie Rose", "--hands", 4, "--seed", "x")
    assert (
        played["hands"] == 4
        and played["verdicts"] == played["decisions"]
        and sum(s["net"] for s in played["seats"]) == 0
    )
    out = tmp_path / "game"
    command("export", "last", "--out", out)
    assert command("verify", out, "--last-hash", played["last_hash"])["hands"] == 4
    with pytest.raises(InputError, match="another log"):
        command("verify", out, "--last-hash", "0" * 64)
    command("export", played["game"], "--format", "phh", "--seat", 2, "--out", out)
    assert len(replay_phh(out.read_text())) == out.read_text().count("????") == 4


def test_solve_prints_the_strategy_as_a_grid(capsys):
    call_command("solve", *map(str, RIVER), "--after", "check", "--target", "0.05")
    words = capsys.readouterr().out.split()
    assert words.index("AA") < words.index("A2s") < words.index("b100%") < words.index("AKo") < words.index("22")


def test_solve_reads_a_range_from_a_file_saved_on_windows(command, tmp_path):
    (tmp_path / "ip.txt").write_bytes(b"\xef\xbb\xbfaa\r\n33\r\n")
    solved = command("solve", *RIVER, "--ip", f"@{tmp_path}/ip.txt", "--after", "check, bet 100", "--target", 0.05)
    assert solved["actions"] == ["fold", "call"] and solved["strategy"]["QQ"] == pytest.approx([0.5, 0.5], abs=0.02)


@pytest.mark.parametrize(
    ("arguments", "env_file", "cause"),
    [
        (["play", "--seat", "nobody", "machine"], "", "'nobody' is not a mind. If it is a model, write model:nobody."),
        (["verify", "absent.jsonl"], "", "absent.jsonl: No such file"),
        (["up"], '\ufeffLEAGUE_PACE = "fast" # as it can\r\n', "LEAGUE_PACE is 'fast'"),
        (["up"], "export OPENAI_PLAYER1=m\nOPENAI_BASE_URL=127.0.0.1:11434", "OPENAI_BASE_URL must be a full address"),
        (["up"], "REDIS_URL=redis://127.0.0.1", "Set both"),
    ],
)
def test_bad_input_gets_one_line_and_no_traceback(league, arguments, env_file, cause):
    (league.folder / ".env").write_text(env_file)
    del league.env["LEAGUE_ENV_FILE"]
    done = league.run(*arguments)
    assert done.returncode == 1 and cause in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.django_db(transaction=True)
def test_the_example_agent_plays(league, command):
    league.spawn(sys.executable, ROOT / "examples/agent.py", league.port)
    until(lambda: socket.create_connection(("127.0.0.1", league.port)).close() is None)
    played = command("play", "--seat", f"agent:{league.url}/", "machine", "--hands", 8, "--seed", "x")
    assert played["seats"][0]["decisions"] > 4 and played["fallbacks"] == 0


def test_start_up_loads_nothing_slow(league):
    slow = "import sys; print(sys.modules.keys() & {'celery', 'numba', 'openai', 'playwright', 'scipy', 'sklearn'})"
    serving = "import league.asgi, league.urls, league.celery; league.celery.app.loader.import_default_modules()"
    loaded = league.run("shell", "--no-imports", "-c", f"{slow}; {serving}; {slow}")
    assert loaded.stdout.splitlines() == ["set()", "{'celery'}"], loaded.stderr
