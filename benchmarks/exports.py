"""The peak memory of each export, in a league and in one ten times larger: python -m benchmarks.exports [HANDS]"""

import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil

from tests.support.processes import League

GAME_FORMATS, DATASET_FORMATS = ("jsonl", "phh", "pokerstars", "ohh"), ("jsonl", "csv", "parquet")
# In another process, since a child's peak starts from its parent's size.
BUILD = "import django; django.setup(); from benchmarks import history; history.for_exports({}, {!r})"


def command(league: League, *arguments: object) -> tuple[float, float]:
    started = time.perf_counter()
    process = league.spawn(sys.executable, Path("manage.py").resolve(), *arguments)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, league.output
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), time.perf_counter() - started


def download(league: League, server: psutil.Process, path: str) -> tuple[float, float]:
    """The server's memory as each piece arrives. A body that was read whole would be there from the first."""
    started, peak = time.perf_counter(), 0
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(league.url + path) as body:
        while body.read(1 << 16):
            peak = max(peak, server.memory_info().rss)
    return peak / 1e6, time.perf_counter() - started


def measure(hands: int) -> dict[str, tuple[float, float]]:
    found = {}
    with tempfile.TemporaryDirectory() as folder, League(Path(folder)) as league:
        subprocess.run([sys.executable, "-c", BUILD.format(hands, f"{folder}/log.jsonl")], env=league.env, check=True)
        for format in GAME_FORMATS:
            found[f"export {format}"] = command(league, "export", "long", "--format", format, "--out", "game")
        for format in DATASET_FORMATS:
            found[f"dataset {format}"] = command(league, "dataset", "--out", f"data.{format}")
        found["verify"] = command(league, "verify", "log.jsonl")
        found["backup"] = command(league, "backup", "--out", "backup.zip")
        server = psutil.Process(league.up("--no-show").pid)
        for path in (f"/games/long/export/{format}/" for format in GAME_FORMATS):
            found[path] = download(league, server, path)
        for path in (f"/data/decisions.{format}" for format in DATASET_FORMATS):
            found[path] = download(league, server, path)
        Path(folder, "output.txt").unlink()
    return found


def main(hands: int) -> None:
    os.environ |= {"LEAGUE_ENV_FILE": os.devnull, "DATABASE_URL": "", "REDIS_URL": "", "OPENBLAS_NUM_THREADS": "1"}
    os.environ |= {"LEAGUE_HOUSE": "0", "LEAGUE_SCHOOL": "off", "LEAGUE_TAPE": "off", "LEAGUE_WARM": "0"}
    small, large = measure(hands), measure(10 * hands)
    print(f"{hands:,} and {10 * hands:,} hands, half of them in the one game. The log to verify has twice as many.")
    for name, (mb, seconds) in small.items():
        print(f"{name:32} {mb:5.0f} and {large[name][0]:5.0f} MB {seconds:6.1f} and {large[name][1]:5.1f} s")


main(int(sys.argv[1]) if sys.argv[1:] else 1000)
