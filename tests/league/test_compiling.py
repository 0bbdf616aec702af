import os
import re
import subprocess
import sys
import time

from engine import compiled, jit
from league.terminal import compiling
from tests.support.needs import ROOT

COMMANDS = [
    "play --seat professor rose moose petey machine random --sit-n-go --hands 3 --seed a",
    "export last --out game.jsonl",
    "verify game.jsonl",
    "tape highlights last",
    "match model:caller machine --hands 4 --stack 5 --seed a",
    "export last --format phh --out game.phhs",
    "replay game.phhs",
    "grade river.phh",
    "solve --board Ks8d3c2h --oop AA,76s --ip KK,QJs --pot 50 --stack 90 --target 0.04",
    "book solve --players 3 --stack 4 --ladder",
    "bench run --mind machine --spots 4",
    "pit run --mind machine --size 1",
    "tournament --players 12 --charts-only",
]
TWO_ON_THE_RIVER = """
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 200, 200]
actions = [
  "d dh p1 AsKd", "d dh p2 7h2c", "d dh p3 QsQd", "p3 cbr 5", "p1 cc", "p2 cc", "d db 9c8d3s", "p1 cc", "p2 cc",
  "p3 cc", "d db 4h", "p1 cc", "p2 cbr 8", "p3 cc", "p1 f", "d db Jc", "p2 cbr 20", "p3 f",
]
"""
# Whatever is looked for in the cache after the first run's work is something that a first run left uncompiled.
# A kernel that calls one of NumPy's functions loads numba's version of it, and with some of those comes SciPy.
AFTER_A_FIRST_RUN = """
import sys
from django.core.management import call_command
from engine.jit import Cache
from league.server.kernels import load_all

load_all()
wanted, load = [], Cache.load_overload
Cache.load_overload = lambda cache, *signature: wanted.append(cache._name) or load(cache, *signature)
for line in {commands}:
    call_command(*line.split(), "--json")
print(wanted, "scipy.linalg" in sys.modules)
"""


def test_a_first_run_compiles_all_that_commands_call(league, model):
    league.env |= model.env
    (league.folder / "river.phh").write_text(TWO_ON_THE_RIVER)
    done = league.run("shell", "--no-imports", "-c", AFTER_A_FIRST_RUN.format(commands=COMMANDS))
    assert done.stdout.splitlines()[len(COMMANDS) :] == ["[] False"], done.stderr


def test_a_first_run_knows_of_every_module_with_kernels():
    listing = [sys.executable, "-c", "import sys, league.server.kernels; print(*sys.modules)"]
    sources = [path for path in ROOT.glob("[a-z]*/**/*.py") if re.search(r"(?m)^@(kernel|inlined)$", path.read_text())]
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources}
    assert "engine.deck" in modules
    assert modules - set(subprocess.check_output(listing, cwd=ROOT, text=True).split()) == set()


def test_a_cache_that_cannot_be_written_is_named(league, tmp_path):
    (tmp_path / "file").touch()
    league.env["NUMBA_CACHE_DIR"] = str(tmp_path / "file/kernels")
    done = league.run("token", "create", "ann")
    assert done.returncode == 1 and "Set NUMBA_CACHE_DIR to another folder" in done.stderr


def test_a_kernel_is_compiled_again_when_anything_it_rests_on_changes(monkeypatch, tmp_path):
    def fingerprint(**sources):
        for name, source in sources.items():
            (tmp_path / "engine" / f"{name}.py").write_text(source)
        compiled._source.cache_clear()
        return compiled.fingerprint.__wrapped__("engine.top")

    (tmp_path / "engine").mkdir()
    monkeypatch.setattr(compiled, "ROOT", tmp_path)
    top, second = "from engine import (\n    first,\n    second,\n)", "def late():\n    from engine.third import X"
    before = fingerprint(top=top, first="from engine.top import Y", second=second, third="X = 1", other="")
    assert fingerprint(other="Z = 1") == before != fingerprint(third="X = 2")
    compiled._source.cache_clear()


def double(number):
    return 2 * number


def test_two_processes_that_compile_one_kernel_at_once_never_swap_their_code(monkeypatch, tmp_path):
    def unfinished_writes(number):
        writes = []
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", lambda *paths: writes.append(paths))
            jit.dispatcher(double, tmp_path, False)(number)
        return writes

    (first, *rest), other = unfinished_writes(1), unfinished_writes(1.25)
    for paths in (first, *other, *rest):
        os.replace(*paths)  # noqa: PTH105
    loaded = jit.dispatcher(double, tmp_path, False)
    assert (loaded(1.25), loaded(3)) == (2.5, 6) and not loaded.stats.cache_misses


def test_compiled_code_that_was_cut_short_is_compiled_again(tmp_path):
    jit.dispatcher(double, tmp_path, False)(1)
    for kept in (100, 0):
        for file in tmp_path.glob("*/*"):
            os.truncate(file, kept)
        assert jit.dispatcher(double, tmp_path, False)(3) == 6


def test_a_new_build_clears_out_old_ones_and_nothing_else(monkeypatch, tmp_path):
    old, others = ["0123456789abcdef", "fedcba9876543210.done"], ["preflop", "another program's"]
    for name in (*old, *others, "aaaaaaaaaaaaaaaa"):
        (tmp_path / name).touch() if "." in name else (tmp_path / name / "inside").mkdir(parents=True)
    for name in (*old, *others):
        os.utime(tmp_path / name, (0, time.time() - compiling.KEPT_S - 1))
    monkeypatch.setattr(compiling, "CACHE", tmp_path)
    monkeypatch.setattr(compiling, "_compile", lambda: None)
    compiling.compile_once()
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {*others, "aaaaaaaaaaaaaaaa"}
    assert not (tmp_path / old[1]).exists()
