"""A job, and the scratch league in which every job of one size runs."""

import json
import sqlite3
from collections import ChainMap
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import httpx2
from django.conf import settings

from benchmarks import meter
from tests.support.processes import League, until
from tests.support.rooms import RemoteOwner


@dataclass(frozen=True)
class Job:
    name: str
    interface: str  # command, API, MCP, page or socket.
    # A command line or a path, in which {n} is the size, {seed} a fresh seed, {input} what `given` made, and
    # {play[game]} a part of the result of the command job `play`. Or a function that returns what to time.
    does: str | Callable[["Scene", int], Callable[[], object]]
    size: int = 0  # Of the small input. With none, it runs only once.
    unit: str = ""
    needs: float = 10  # How many times the work the large input is.
    streams: bool = False  # Its memory should not grow.
    given: Callable[["Scene", int], Any] | None = None
    large: int = 0  # Where that is not ten times `size`.
    repeats: bool = True  # A request that changes nothing is timed again once the server has seen it.

    def size_in(self, scene: "Scene") -> int:
        return self.large or 10 * self.size if scene.is_large else self.size


class Scene:
    def __init__(self, league: League, jobs: list[Job], is_large: bool, seed: str) -> None:
        self.league, self.is_large, self.seed = league, is_large, seed
        self.commands = {job.name: job for job in jobs if job.interface == "command"}
        self.results: dict[str, Any] = {}
        self.costs: dict[Job, meter.Cost] = {}
        self.made: dict[Any, Any] = {}
        league.database.parent.mkdir(0o700)
        with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as migrated:
            migrated.execute("VACUUM INTO ?", [str(league.database)])

    def __getitem__(self, name: str) -> Any:
        """A command job's result. It runs when it is first needed."""
        if name not in self.results:
            job = self.commands[name]
            arguments = self.filled(job).split()
            self.costs[job] = meter.of_command(lambda: self.results.update({name: self.command(*arguments)}))
        return self.results[name]

    def command(self, *arguments: str) -> Any:
        done = self.league.run(*arguments)
        if done.returncode:
            raise RuntimeError(f"league {arguments[0]}: {done.stderr}")
        return json.loads(done.stdout) if "--json" in arguments else None

    def filled(self, job: Job) -> str:
        if callable(job.does):
            return ""
        size = job.size_in(self)
        if job.given and job.given not in self.made:
            self.made[job.given] = job.given(self, size)
        known = {"n": size, "seed": self.seed, "input": self.made.get(job.given)}
        return job.does.format_map(ChainMap(known, self))

    def write(self, name: str, text: str) -> str:
        (self.league.folder / name).write_text(text)
        return name

    def serve(self) -> None:
        with closing(sqlite3.connect(self.league.database)) as database, database:
            database.execute("DELETE FROM league_graderequest")  # Or it would solve flops behind every request.
        self.server = self.league.up("--no-show")
        self.visitor = httpx2.Client(base_url=self.league.url, trust_env=False, timeout=120)
        until(lambda: meter.is_idle(self.server.pid))

    @cached_property
    def owners(self) -> list[RemoteOwner]:
        return [RemoteOwner(self.league, name) for name in ("ann", "bob")]

    def request(self, job: Job) -> None:
        if callable(job.does):
            ask = job.does(self, job.size_in(self))
        else:
            ask = partial(self.first_frame if job.interface == "socket" else self.get, self.filled(job))
        self.costs[job] = meter.of_server(self.server.pid, ask, job.repeats)

    def get(self, path: str) -> None:
        self.visitor.get(path).raise_for_status()

    def first_frame(self, path: str) -> None:
        with self.league.watch(path) as viewer:
            while not (json.loads(viewer.recv(timeout=30)) or {}).get("frames"):
                pass
