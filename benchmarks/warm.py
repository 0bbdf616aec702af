"""A new server's first visits, with and without its warm-up: python -m benchmarks.warm"""

import os
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.processes import League

PAGES = "/ /hands/ /games/{0}/ /games/{0}/hands/1/ /games/{0}/hands/2/stage/ /house/ /house/rooms/1/"
PAGES += " /house/rooms/1/hands/1/ /house/residents/1/ /bench/ /book/ /school/ /guide/all.ics /api/v1/games /play/"


def ms(league: League, path: str) -> float:
    started = time.perf_counter()
    league.get(path)
    return 1000 * (time.perf_counter() - started)


os.environ |= {"LEAGUE_ENV_FILE": os.devnull, "DATABASE_URL": "", "REDIS_URL": ""}
os.environ |= {"LEAGUE_HOUSE": "0", "LEAGUE_SCHOOL": "off", "LEAGUE_TAPE": "off"}
with tempfile.TemporaryDirectory() as folder, League(Path(folder)) as league:
    game = league.json("play", "--seat", "rose", "machine", "--hands", 5)["game"]
    league.json("house", "day")
    league.json("credentials")  # Or the server would begin by tallying, and by sitting the Bench's reference rows.
    for warm in "01":
        league.env["LEAGUE_WARM"], started = warm, time.perf_counter()
        server = league.up("--no-show")
        ready_s, process, checks = time.perf_counter() - started, psutil.Process(server.pid), []
        process.cpu_percent()
        while len(checks) % 8 or not checks or (process.cpu_percent() > 12 and len(checks) < 400):  # Until it is idle.
            checks.append(ms(league, "/healthz"))
            time.sleep(0.25)
        firsts = []
        for path in PAGES.format(game).split():
            before = sum(process.cpu_times()[:2])
            firsts.append((ms(league, path), 1000 * (sum(process.cpu_times()[:2]) - before), path))
        print(f"LEAGUE_WARM={warm}: ready in {ready_s:.1f} s, and /healthz then takes {max(checks):.0f} ms at worst")
        for wall, cpu, path in sorted(firsts, reverse=True)[:5]:
            print(f"{wall:8.0f} ms, {cpu:4.0f} of CPU  {path}")
        league.kill(server)
    Path(folder, "output.txt").unlink()
