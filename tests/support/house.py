"""A small House, and a drill for it: python -m tests.support.house SEED WORKERS CRASH_RATE prints the outcome."""

import json
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import django
from django.db import connection

SMALL_FIELD, DRILL_HOURS = 50, 27


class CrashError(Exception):
    pass


def run_until(hour, seed="test", crash_rate=0, rng=random):
    """Strike hours as a worker would, dying at random between any two statements. Returns how often it died."""
    from house.floor import clock

    def sometimes_crash(execute, sql, *rest):
        done = execute(sql, *rest)
        if "SAVEPOINT" not in sql and sql != "BEGIN IMMEDIATE" and rng.random() < crash_rate:
            raise CrashError
        return done

    crashes = 0
    while (next_hour := clock.open_house().hour) < hour:
        try:
            with connection.execute_wrapper(sometimes_crash):
                clock.strike(next_hour, seed)
        except CrashError:
            crashes += 1
    return crashes


def outcome():
    from house.ledger import book
    from house.ledger.audit import audit
    from house.models import Resident, Room

    bankrolls = {resident.name: book.balance(resident.account) for resident in Resident.objects.all()}
    digests = list(Room.objects.order_by("id").values_list("digest", flat=True))
    return {"entries": audit().entries, "chips": audit().chips, "bankrolls": bankrolls, "digests": digests}


def drill(seed, workers, crash_rate):
    from house.ledger.book import Posting, RefusedError, post
    from house.residents import arrivals
    from league.terminal.command import prepare_database

    def spend(number):
        try:
            post(0, [Posting(f"race:{number // 2}", "stake", "purse", "till", 10)])
        except RefusedError:
            return False
        return True

    def refuses(sql):
        try:
            connection.cursor().execute(sql)
        except django.db.IntegrityError:
            return True
        return False

    arrivals.FIELD = SMALL_FIELD
    prepare_database()
    with ThreadPoolExecutor(workers) as pool:
        crashes = pool.map(lambda one: run_until(DRILL_HOURS, seed, crash_rate, random.Random(one)), range(workers))
        result = {"crashes": sum(crashes), "outcome": outcome()}
        post(0, [Posting("purse", "float", "mint", "purse", 100)])
        result["spent"] = sum(pool.map(spend, range(60)))
    edits = "UPDATE house_entry SET amount = 0", "DELETE FROM house_entry", "TRUNCATE house_entry"
    return result | {"entries": outcome()["entries"], "refused": list(map(refuses, edits))}


if __name__ == "__main__":
    django.setup()
    print(json.dumps(drill(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))))
