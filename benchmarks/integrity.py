"""Our detector on a full request, in this process and over HTTP: python -m benchmarks.integrity"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

import django
import httpx2
import msgspec

from tests.support.processes import League

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # A scratch league, with no floor and no school.
django.setup()
RUNS, TARGET_MS, PATH = 200, 50, "/house/integrity/detect"


def full_request() -> bytes:
    from house.integrity import sparring
    from house.integrity.contract import MOST_ITEMS, Item, request_for
    from house.integrity.matching import draw
    from house.integrity.moves import pooled

    pool = pooled(sparring.spar(sparring.charts(*sparring.PROS), 600, "benchmark"))
    halves = {actor._replace(bot=number % 2 == 0): moves for number, (actor, moves) in enumerate(pool.items())}
    drawn = draw(halves, MOST_ITEMS // 2, MOST_ITEMS, Random(0))
    items = [Item("4.1", str(number), "benchmark", one.decisions) for number, one in enumerate(drawn)]
    print(f"{len(items)} items, {RUNS} runs; the target is {TARGET_MS} ms")
    return msgspec.json.encode(request_for("benchmark", items))


def timed(name: str, job: Callable[[], object]) -> None:
    times = []
    for _ in range(RUNS + 1):
        started = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - started))
    first, rest = times[0], sorted(times[1:])
    print(f"{name}: first {first:.1f} ms, median {median(rest):.1f} ms, 99th percentile {rest[-RUNS // 100]:.1f} ms")


def main() -> None:
    from house.integrity import detector, stored
    from house.integrity.contract import read_request

    body = full_request()
    timed("In process", lambda: msgspec.json.encode(detector.answer(read_request(body), stored.load())))
    with tempfile.TemporaryDirectory() as folder, League(Path(folder)) as league:
        league.up("--no-show")
        with httpx2.Client(base_url=league.url, trust_env=False) as client:
            for moment in ("as a new league fills its leaderboard", "once it has"):
                timed(f"Over HTTP, {moment}", lambda: client.post(PATH, content=body).raise_for_status())
                time.sleep(5)


if __name__ == "__main__":
    main()
