"""An action's round trip over HTTP while many Rooms play: python -m benchmarks.rooms [--rooms 20] [--think-ms 0]

It starts a league of its own on loopback, or uses DATABASE_URL and REDIS_URL. Each Room has two agents, which long-poll
for their turn, think for a random time around the one given, and check or call. It times each action, and each
whole turn: from sending an action until the next player in that Room has an observation to act on.
"""

import argparse
import asyncio
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from statistics import quantiles

CONFIG = {"max_seats": 2, "min_players": 2, "starting_stack": 10**6, "small_blind": 5, "big_blind": 10}
LEAGUE = [sys.executable, "manage.py"]
WARM_UP_S = 3
Timed = dict[str, list[float]]
MAKE_TOKENS = """
from django.contrib.auth.models import User
from league.accounts.tokens import issue
from league.terminal.command import prepare_database
import uuid
prepare_database()
print(*(issue(User.objects.create_user(uuid.uuid4().hex), "benchmark") for _ in range({})))
"""


class Agent:
    """It speaks bare HTTP on one connection, so that the clients leave the cores to the server."""

    def __init__(self, token: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.token, self.reader, self.writer = token, reader, writer

    async def call(self, path: str, body: dict | None = None) -> dict:
        data = "" if body is None else json.dumps(body | {"idempotency_key": uuid.uuid4().hex})
        head = f"Host: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\nContent-Length: {len(data)}"
        self.writer.write(f"{'POST' if data else 'GET'} /api/v1/rooms{path} HTTP/1.1\r\n{head}\r\n\r\n{data}".encode())
        headers = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        answer = json.loads(await self.reader.readexactly(int(headers.split("content-length:")[1].split()[0])))
        if "error" in answer:
            raise RuntimeError(answer)
        return answer

    async def play(self, room: str, think_s: float, timed: Timed, sent_at: dict[str, float]) -> None:
        while True:
            seen = await self.call(f"/{room}/observation?wait=30")
            if passive := [move for move in seen["legal_actions"] if move["type"] in ("check", "call")]:
                if room in sent_at:
                    timed["turn"].append(time.perf_counter() - sent_at[room])
                await asyncio.sleep(random.uniform(0, 2 * think_s))
                started = sent_at[room] = time.perf_counter()
                await self.call(f"/{room}/actions", {"action": passive[0], "expected_version": seen["version"]})
                timed["action"].append(time.perf_counter() - started)


async def measure(port: int, tokens: list[str], think_s: float, seconds: float) -> Timed:
    agents = [Agent(token, *await asyncio.open_connection("127.0.0.1", port)) for token in tokens]
    seated, timed, sent_at = [], defaultdict(list), {}
    for host, guest in zip(agents[::2], agents[1::2], strict=True):
        room = (await host.call("", {"mode": "simulation", "config": CONFIG}))["id"]
        for agent, step in ((host, "join"), (guest, "join"), (host, "start")):
            await agent.call(f"/{room}/{step}", {})
        seated += [(host, room), (guest, room)]
    playing = [asyncio.create_task(agent.play(room, think_s, timed, sent_at)) for agent, room in seated]
    await asyncio.sleep(WARM_UP_S)
    timed.clear()
    failed, _ = await asyncio.wait(playing, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for task in failed:
        task.result()
    return dict(timed)


def wait_until_up(port: int, server: subprocess.Popen) -> None:
    while server.poll() is None:
        with socket.socket() as probe:
            if not probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.2)
    sys.exit("The league did not start.")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rooms", type=int, default=20)
parser.add_argument("--think-ms", type=float, default=0, help="0 sends each action as fast as the server allows")
parser.add_argument("--seconds", type=float, default=20)
parser.add_argument("--port", type=int, default=8240)
options = parser.parse_args()

with tempfile.TemporaryDirectory() as home:
    env = os.environ | {"LEAGUE_HOME": home, "LEAGUE_ENV_FILE": os.devnull}
    shell = [*LEAGUE, "shell", "--no-imports", "-c", MAKE_TOKENS.format(2 * options.rooms)]
    tokens = subprocess.check_output(shell, env=env, text=True).split()
    with subprocess.Popen([*LEAGUE, "up", "--no-show", "--port", str(options.port)], env=env) as server:
        try:
            wait_until_up(options.port, server)
            timed = asyncio.run(measure(options.port, tokens, options.think_ms / 1000, options.seconds))
        finally:
            server.terminate()
print(
    f"{options.rooms} Rooms, thinking {options.think_ms:g} ms: {len(timed['action']) / options.seconds:.0f} actions a second"
)
for name in ("action", "turn"):
    cuts = quantiles([1000 * seconds for seconds in timed[name]], n=100)
    print(f"{name}: median {cuts[49]:.1f} ms, p95 {cuts[94]:.1f} ms, p99 {cuts[98]:.1f} ms, of {len(timed[name]):,}")
