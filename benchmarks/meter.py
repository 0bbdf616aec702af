"""Wall time, CPU time and peak memory, of a command or of what a server does for a client."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

LOOK_EVERY_S, LEAST_S = 0.04, 0.3


@dataclass
class Cost:
    wall_s: float = 0
    cpu_s: float = 0
    peak_mb: float = 0
    first_s: float | None = None  # Of a request that was then repeated.


def of_command(run: Callable[[], object]) -> Cost:
    """With the programs that it starts. No server may be running."""

    def cpu_s() -> float:
        return os.times().children_user + os.times().children_system

    with _metered(cpu_s, lambda: psutil.Process().children(recursive=True)) as cost:
        run()
    return cost


def of_server(pid: int, ask: Callable[[], object], repeat: bool) -> Cost:
    server = psutil.Process(pid)

    def cpu_s() -> float:
        return sum(server.cpu_times()[:4])

    with _metered(cpu_s, lambda: [server]) as first:
        ask()
    if not repeat or first.wall_s > 2:
        return first
    times, until = 0, time.perf_counter() + LEAST_S  # CPU time is counted in hundredths of a second.
    with _metered(cpu_s, lambda: [server]) as cost:
        while time.perf_counter() < until:
            ask()
            times += 1
    return Cost(cost.wall_s / times, cost.cpu_s / times, cost.peak_mb, first.wall_s)


def is_idle(pid: int) -> bool:
    return psutil.Process(pid).cpu_percent(interval=1.5) < 10


@contextmanager
def _metered(cpu_s: Callable[[], float], processes: Callable[[], list[psutil.Process]]) -> Iterator[Cost]:
    cost, over = Cost(), Event()

    def look() -> None:
        with suppress(psutil.Error):
            cost.peak_mb = max(cost.peak_mb, sum(one.memory_info().rss for one in processes()) / 2**20)

    def watch() -> None:
        while not over.wait(LOOK_EVERY_S):
            look()

    Thread(target=watch, daemon=True).start()
    started, before = time.perf_counter(), cpu_s()
    try:
        yield cost
    finally:
        over.set()
    cost.wall_s, cost.cpu_s = time.perf_counter() - started, cpu_s() - before
    look()
