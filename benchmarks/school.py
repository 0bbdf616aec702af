"""The Bench's overhead, the tally and the pages, in a scratch league: python -m benchmarks.school [DECISIONS]"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

import django

ANSWER = '{"action": "call", "reason": "Why not.", "holding": "pair", "read": "pair"}'
REPLY = json.dumps({"choices": [{"message": {"content": ANSWER}}]}).encode()
HANDS = 500
TABLES = ("league_game", "league_seat", "league_event", "league_hand")


class InstantModel(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n" + REPLY)


def league(*arguments: object) -> tuple[dict, float]:
    """The command's result, and its wall time with start-up."""
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "manage.py", *map(str, arguments), "--json"], stdout=subprocess.PIPE, check=True
    )
    return json.loads(done.stdout), time.perf_counter() - started


def copy_game(home: str, game: str, copies: int) -> None:
    """Playing 100,000 decisions would take minutes, and the tally cannot tell a copy from another game."""
    with sqlite3.connect(Path(home) / "league.sqlite3") as database:
        for copy in range(copies):
            for table in TABLES:
                columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
                key = "id" if table == "league_game" else "game_id"
                values = {"id": "NULL", key: f"'copy{copy}'"}
                chosen = ", ".join(values.get(column, f'"{column}"') for column in columns)
                database.execute(f"INSERT INTO {table} SELECT {chosen} FROM {table} WHERE {key} = ?", [game])


def time_pages(paths: list[str]) -> None:
    from django.test import Client

    for path in paths:
        times = []
        for _ in range(6):
            started = time.perf_counter()
            assert Client(headers={"host": "localhost"}).get(path).status_code == 200
            times.append(1000 * (time.perf_counter() - started))
        print(f"{path}: {median(times[1:]):.0f} ms, and {times[0]:.0f} the first time")


with tempfile.TemporaryDirectory() as home, ThreadingHTTPServer(("127.0.0.1", 0), InstantModel) as server:
    Thread(target=server.serve_forever, daemon=True).start()
    os.environ.update(LEAGUE_HOME=home, LEAGUE_ENV_FILE=os.devnull, DATABASE_URL="", REDIS_URL="")
    os.environ.update(
        OPENAI_BASE_URL=f"http://127.0.0.1:{server.server_port}/v1", DJANGO_SETTINGS_MODULE="league.settings"
    )
    league("bench", "board")
    run, took_s = league("bench", "run", "--mind", "model:instant")
    print(f"{run['spots']} spots, {run['counters']['httpRequests']} instant answers: {took_s:.1f} s")
    played, _ = league("play", "--seat", "professor", "rose", "moose", "petey", "machine", "random", "--hands", HANDS)
    copy_game(home, played["game"], int(sys.argv[1] if sys.argv[1:] else 100_000) // played["decisions"])
    for state in ("new", "unchanged"):
        tallied, took_s = league("credentials")
        print(f"The tally, {state}: {tallied['decisions_read']:,} decisions in {took_s:.1f} s")
    for format in ("jsonl", "csv", "parquet"):
        written, took_s = league("dataset", "--out", f"{home}/data.{format}")
        print(f"The dataset as {format}: {written['rows']:,} rows in {took_s:.1f} s")
    django.setup()
    page = f"/bench/{run['run']}/"
    time_pages(
        ["/credentials/", f"/credentials/{tallied['minds'][0]['id']}/", "/bench/", page, f"{page}ev_loss/", f"{page}1/"]
    )
