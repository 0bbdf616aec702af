"""A league at work on everything at once, and the things that can go wrong for it."""

import os
import signal
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
from dotenv import dotenv_values
from redis import Redis, RedisError

from tests.support.model_server import Plain, Stream, refusal
from tests.support.needs import ROOT, program
from tests.support.processes import free_port, until
from tests.support.youtube import DROP, DROP_HALFWAY, LOSE_ANSWER

SPELL_S = 1.5  # How long a fault that is not a kill lasts.


class Embedded:
    def __init__(self, league):
        self.league, self.server = league, league.up("--no-show")
        self.faults = {"kill the server": self.restart}

    def restart(self):
        self.league.kill(self.server)
        self.server = self.league.up("--no-show")

    def rows(self, sql):
        with closing(sqlite3.connect(self.league.database, 60, isolation_level=None)) as database:
            return database.execute(sql).fetchall()


class Cluster:
    def __init__(self, league, data):
        self.league, self.data = league, data
        self.faults = {
            f"kill {name}": lambda name=name: self.end(name, signal.SIGKILL)
            for name in ("table", "solve", "media", f"web-{league.port}", "redis")
        }
        self.faults["crash postgres"] = lambda: self.end("postgres", signal.SIGQUIT)
        self.faults["deliver tasks twice"] = self.deliver_twice

    def end(self, name, how):
        pid = (self.data / f"{name}.pid").read_text()
        os.kill(int(pid), how)
        until(lambda: (self.data / f"{name}.pid").read_text() not in ("", pid))

    def deliver_twice(self):
        ends_at, repeated = time.monotonic() + SPELL_S, set()
        broker = Redis.from_url(self.league.env["REDIS_URL"], socket_timeout=2 * SPELL_S)
        # With the beat still starting again, there may be no task to repeat.
        with suppress(RedisError), broker, broker.monitor() as traffic:
            while time.monotonic() < ends_at:
                verb, *sent = traffic.next_command()["command"].split(" ", 2)
                if verb == "LPUSH" and sent[1] not in repeated:
                    repeated.add(sent[1])
                    broker.lpush(*sent)

    def rows(self, sql):
        def ask():
            with suppress(psycopg.OperationalError), psycopg.connect(self.league.env["DATABASE_URL"]) as database:
                return [database.execute(sql).fetchall()]

        return until(ask)[0]


@contextmanager
def deployed(league):
    """The cluster that deploy/cluster starts."""
    program("initdb"), program("redis-server")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        data = Path(folder)
        data.chmod(0o755)
        ports = ["--ports", league.port, free_port(), "--postgres-port", free_port(), "--redis-port", free_port()]
        supervisor = league.spawn(ROOT / "deploy/cluster", data, *ports)
        try:
            until(lambda: league.get("/healthz"))
            league.env |= dotenv_values(data / "cluster.env")
            yield Cluster(league, data)
        finally:
            supervisor.terminate()
            supervisor.wait()


def model_faults(model):
    """Between them it folds, after a moment's thought, so that its games last and need no solve."""
    folds = Stream([0.4, {"content": '{"action": "fold"}'}])
    model.script(folds)

    def spell(answer):
        model.script(answer)
        time.sleep(SPELL_S)
        model.script(folds)

    return {
        "the model hangs": lambda: spell(Stream([{"reasoning": "Hm"}, 30.0])),
        "the model says 429": lambda: spell(refusal("Slow down", 429)),
        "the model sends garbage": lambda: spell(Plain("<html>\x00 no")),
    }


def youtube_faults(youtube, rng):
    """It is always slow, so that a kill can land in mid-upload."""
    breaks = []

    def meet(step, _):
        time.sleep(SPELL_S * ("chunk" in step))
        return breaks.pop() if breaks and "chunk" in step else None

    youtube.fault = meet
    return {"YouTube breaks off": lambda: breaks.append(rng.choice([DROP, DROP_HALFWAY, LOSE_ANSWER]))}


def end_leases(site):
    """A dead worker's upload or render need not wait minutes, and a living one's may be taken from under it."""
    site.rows("UPDATE broadcast_upload SET not_before = '2000-01-01 00:00:00' RETURNING 1")
    site.rows("UPDATE broadcast_video SET leased_until = NULL RETURNING 1")
    site.rows("UPDATE broadcast_segment SET leased_until = NULL RETURNING 1")
