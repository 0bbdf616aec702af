"""What the table adds to a decision, in a scratch embedded league: python -m benchmarks.table"""

import json
import os
import tempfile
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median, quantiles
from threading import Thread
from unittest.mock import patch

import django.core.management

HANDS = 100
CALL = json.dumps({"choices": [{"message": {"content": '{"action": "call", "reason": "Why not."}'}}]}).encode()


class InstantModel(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n" + CALL)


def measure(name: str, minds: list[str]) -> None:
    from engine.rules.structure import cash
    from league.games import table, turns
    from league.minds.lineup import entrant_for

    verdict_s, steps, real_verdict = [0.0], [], table.first_verdict

    def timed_verdict(*arguments: object) -> object:
        started = time.perf_counter()
        verdict = real_verdict(*arguments)
        verdict_s[0] = time.perf_counter() - started
        return verdict

    game = table.open_game([entrant_for(mind) for mind in minds], cash(HANDS), "benchmark")
    with patch.object(table, "first_verdict", timed_verdict):
        while not game.closed_at:
            started, verdict_s[0] = time.perf_counter(), 0
            game = turns.take_turn(game.id, game.version)
            steps.append((1000 * (time.perf_counter() - started - verdict_s[0]), 1000 * verdict_s[0]))
    table_ms, verdict_ms = zip(*steps[20:], strict=True)
    print(
        f"{name}: the table {median(table_ms):.1f} ms (p95 {quantiles(table_ms, n=20)[-1]:.1f}), "
        f"the first verdict {median(verdict_ms):.1f} ms, over {len(table_ms):,} steps"
    )


with tempfile.TemporaryDirectory() as home, ThreadingHTTPServer(("127.0.0.1", 0), InstantModel) as server:
    Thread(target=server.serve_forever, daemon=True).start()
    os.environ.update(LEAGUE_HOME=home, LEAGUE_ENV_FILE=os.devnull, DATABASE_URL="", REDIS_URL="")
    os.environ.update(OPENAI_BASE_URL=f"http://127.0.0.1:{server.server_port}/v1", LEAGUE_DAILY_TOKENS="1e9")
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    django.setup()
    django.core.management.call_command("migrate", verbosity=0)
    measure("Six charts", ["machine"] * 6)
    measure("Six models that answer at once, the HTTP call included", ["model:instant"] * 6)
