import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress

from websockets.sync.client import connect

from tests.support.needs import ROOT

LEAGUE = [sys.executable, str(ROOT / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise AssertionError(f"Still waiting after {seconds} s.")


class League:
    def __init__(self, folder, quiet=False):
        self.quiet = quiet
        self.folder, self.port, self.processes = folder, free_port(), []
        self.database = folder / "home/league.sqlite3"
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"LEAGUE_HOME": str(folder / "home"), "DJANGO_SETTINGS_MODULE": "league.settings"}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self.processes):
            self.kill(process)
        if not self.quiet:
            print(self.output)

    @property
    def output(self):
        path = self.folder / "output.txt"
        return path.read_text() if path.exists() else ""

    def run(self, *arguments):
        command = [*LEAGUE, *map(str, arguments)]
        return subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=180)

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def spawn(self, *command, **options):
        with (self.folder / "output.txt").open("a") as out:
            options = {"env": self.env, "cwd": self.folder, "start_new_session": True} | options
            self.processes.append(subprocess.Popen(list(map(str, command)), stdout=out, stderr=out, **options))
        return self.processes[-1]

    def up(self, *arguments):
        server = self.spawn(*LEAGUE, "up", "--port", self.port, *arguments)
        until(lambda: server.poll() is not None or self.get("/healthz"))
        assert server.poll() is None, self.output
        return server

    def kill(self, process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def get(self, path):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url + path, timeout=30) as page:
            return page.read().decode()

    def watch(self, path="/ws/featured/", origin=None):
        return connect(f"ws://127.0.0.1:{self.port}{path}", origin=origin or self.url, proxy=None, max_size=None)

    def log(self, game):
        return [json.loads(line) for line in self.get(f"/games/{game}/export/jsonl/").splitlines()]

    def verify(self, game, *options):
        (self.folder / "log.jsonl").write_text(self.get(f"/games/{game}/export/jsonl/"))
        return self.json("verify", "log.jsonl", *options)


def first_frame(viewer, wanted):
    """Read the socket until a frame is as wanted."""
    deadline = time.monotonic() + 90
    while True:
        update = json.loads(viewer.recv(timeout=deadline - time.monotonic())) or {"frames": []}
        if found := next(filter(wanted, update["frames"]), None):
            return found
