"""Every page, chore and export of a league with a long past: python -m benchmarks.archive FOLDER [--hands N]

The league is built the first time and kept in FOLDER. A million hands take about 25 GB.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from unittest.mock import patch

import django

TARGET_MS, SAMPLE_HANDS = 200, 50


@dataclass
class Cost:
    ms: float = 0
    steps: int = 0  # SQLite's own, in hundreds. They do not depend on the machine.
    queries: list[tuple[float, str, tuple]] = field(default_factory=list)


@contextmanager
def costed(clock: Callable[[], float] = time.perf_counter) -> Iterator[Cost]:
    from django.db import connection

    def step() -> None:
        cost.steps += 1

    def note(execute: Callable, sql: str, values: tuple, *rest: object) -> object:
        started = time.perf_counter()
        done = execute(sql, values, *rest)
        cost.queries.append((time.perf_counter() - started, sql, values))
        return done

    cost, started = Cost(), clock()
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(step, 100)
    with connection.execute_wrapper(note):
        yield cost
    cost.ms = 1000 * (clock() - started)


def build(hands: int) -> None:
    from django.db import connection

    from benchmarks import history

    history.play_sample(SAMPLE_HANDS)
    history.run("house", "day", "--days", max(1, hands // 33_000), "--seed", "archive")
    history.run("season", "--charts-only")
    history.run("tournament", "--players", max(100, hands // 1000), "--charts-only", "--seed", "archive")
    history.run("bench", "run", "--mind", "machine")
    history.run("match", "rose", "machine", "--hands", 20, "--seed", "archive")
    history.tally_record()
    if connection.vendor == "sqlite":
        connection.cursor().executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
    history.grow_the_rest(seasons=max(1, hands // 20_000), runs=max(1, hands // 2500), matches=max(1, hands // 5000))
    history.grow(hands)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As its own daemon would have by now.
    connection.close()


def describe() -> str:
    from django.db.models import Max, Sum

    from house.models import Entry, Room, Tournament
    from league.models import Event, Game, Grade, GradeRequest, Hand
    from school.models import Run

    counts = {
        "table hands": Hand.objects.count(),
        "games": Game.objects.count(),
        "hands in the longest": Game.objects.aggregate(most=Max("hand_number"))["most"],
        "events": Event.objects.aggregate(last=Max("id"))["last"],
        "grades": Grade.objects.aggregate(last=Max("id"))["last"],
        "hands to grade": GradeRequest.objects.count(),
        "floor hands": Room.objects.aggregate(hands=Sum("hands"))["hands"],
        "ledger entries": Entry.objects.aggregate(last=Max("seq"))["last"],
        "tournaments": Tournament.objects.count(),
        "bench runs": Run.objects.count(),
    }
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def pages() -> dict[str, Callable[[], object]]:
    """As a visitor where a visitor may look, and otherwise as an owner who is staff."""
    from django.contrib.auth.models import User
    from django.test import Client

    from benchmarks import history
    from league.accounts.tokens import issue

    owner = User.objects.get(username=history.OWNER)
    owner.tokens.all().delete()
    visitor = Client(headers={"host": "localhost"})
    staff = Client(headers={"host": "localhost", "authorization": f"Bearer {issue(owner, 'archive')}"})
    staff.force_login(owner)
    found = {}
    for path in [*history.addresses(), *history.fixed_addresses()]:
        if client := next((one for one in (visitor, staff) if one.get(path).status_code == 200), None):
            found[path + " (signed in)" * (client is staff)] = lambda client=client, path=path: client.get(path)
    return found


def chores() -> dict[str, Callable[[], object]]:
    """What a server does unasked. Tasks that they queue are dropped."""
    from django.utils import timezone

    from benchmarks.history import long_game
    from broadcast.overlay import studio
    from broadcast.station import reruns
    from broadcast.tape import jobs as tape
    from house.integrity import reviews
    from league.celery import app
    from league.games import feed, show
    from league.grading import jobs
    from school.classroom.lessons import costliest
    from school.credentials.nightly import tally_record

    app.loader.import_default_modules()
    patch.object(app, "send_task").start()
    longest = long_game("cash")
    return {
        "The sweep": show.sweep,
        "A new viewer's frames": lambda: feed.update(longest, None),
        "An action's frames": lambda: feed.update(longest, longest.aired_through - 5),
        "The hand to replay": lambda: studio.big_hand(longest),
        "The next hand to grade": lambda: jobs.due().select_related("hand__game").first(),
        "Whether a video is due": tape.is_due,
        "The masters for reruns": lambda: list(reruns.masters()),
        "Whose longer look is due": reviews.due,
        "The tally, with nothing new": tally_record,
        "A quiet day's lesson": lambda: costliest((timezone.now() - timezone.timedelta(days=999)).date()),
    }


def time_each(jobs: dict[str, Callable[[], object]], options: argparse.Namespace) -> None:
    from django.db import connection

    results = []
    for name, job in jobs.items():
        costs = []
        for _ in range(options.repeats):
            with costed(time.process_time if options.cpu else time.perf_counter) as cost:
                job()
            costs.append(cost)
        results.append((median(cost.ms for cost in costs), name, cost))
    results.sort(key=lambda result: -result[0])
    print("    ms  queries  steps (100s)")
    for ms, name, cost in results[: options.top]:
        print(f"{ms:6.0f} {len(cost.queries):8} {cost.steps:13,}  {name}")
        for seconds, sql, values in cost.queries:
            if options.plans and seconds > options.plans / 1000 and sql.startswith("SELECT"):
                plan = connection.cursor().execute(f"{connection.ops.explain_prefix} {sql}", values).fetchall()
                print(f"{1000 * seconds:16.0f} ms …{sql[sql.find(' FROM ') :][:400]}")
                print(*(f"{'':20}{row[-1][:200]}" for row in plan), sep="\n")
    times = [ms for ms, _, _ in results]
    print(
        f"{len(times)} in all: median {median(times):.0f} ms, {sum(ms > TARGET_MS for ms in times)} over {TARGET_MS}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--top", type=int, default=25, help="how many of the slowest to list")
    parser.add_argument("--repeats", type=int, default=3, help="after a first visit, which is not timed")
    parser.add_argument("--plans", type=float, metavar="MS", help="explain their queries that take longer than this")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--postgres", default="", metavar="URL", help="an empty database to build it in")
    options = parser.parse_args()
    os.environ |= {"LEAGUE_HOME": str(options.folder), "LEAGUE_ENV_FILE": os.devnull, "OPENBLAS_NUM_THREADS": "1"}
    os.environ |= {"LEAGUE_HOUSE": "1", "LEAGUE_SCHOOL": "models", "LEAGUE_TAPE": "auto"}
    os.environ |= {"DATABASE_URL": options.postgres, "REDIS_URL": options.postgres and os.environ["REDIS_URL"]}
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    django.setup()
    from league.terminal.command import prepare_database

    prepare_database()
    if not (built := options.folder / "built.txt").exists():
        build(options.hands)
        built.write_text(describe())
        print(f"Built in {time.process_time():.0f} CPU-seconds.")
    print(built.read_text(), "\n", flush=True)
    if options.top:
        time_each(pages(), options)
        time_each(chores(), options)


if __name__ == "__main__":
    main()
