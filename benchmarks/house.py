"""A simulated year in a scratch House, and then its audit: python -m benchmarks.house [DAYS] [SEED]"""

import hashlib
import os
import sys
import time
from statistics import median

from django.conf import settings

from benchmarks import scratch

scratch.set_up()


def yardstick() -> float:
    """A fixed piece of work. On a shared machine its CPU time drifts, and a day's drifts with it."""
    started = time.process_time()
    sorted(hashlib.sha256(b"%d" % number).digest() for number in range(30_000))
    return time.process_time() - started


def main(length: int, seed: str) -> None:
    from engine.tapes.recorder import load_kernels
    from house.floor import clock, days
    from house.floor.offers import CHEAPEST, STAKES
    from house.ledger import book
    from house.ledger.audit import audit
    from house.ledger.models import MINT, RAKE
    from house.models import Deal, Resident

    load_kernels()
    clock.open_house()
    played, yardsticks = [], []
    print("day  rooms  hands  cpu_s  micro/low/mid/high  broke  median bankroll  rake  chips in play")
    for number in range(length):
        before, day = yardstick(), days.play_day(seed, with_models=False)
        played.append(day)
        yardsticks.append(2 * day.cpu_s / (before + yardstick()))
        if number < 2 or day.day % 30 == 0 or day.day == length:
            rolls = book.balances([resident.account for resident in Resident.objects.filter(departed=None)]).values()
            stakes, broke = "/".join(map(str, day.rooms_by_stake.values())), sum(roll < CHEAPEST for roll in rolls)
            money = f"{median(rolls):,.0f}  {book.balance(RAKE):,}  {-book.balance(MINT):,}"
            print(f"{day.day:3}  {day.rooms}  {day.hands:,}  {day.cpu_s:.2f}  {stakes}  {broke}  {money}", flush=True)
    print("Fewest rooms in a day:", {stake: min(day.rooms_by_stake[stake] for day in played) for stake in STAKES})
    later = [day.cpu_s for day in played[1:]] or [0]
    slower = sum(cpu_s > played[0].cpu_s for cpu_s in later)
    print(f"After the first day: median {median(later):.2f} s, slowest {max(later):.2f} s, {slower} slower than it")
    months = [median(yardsticks[start : start + 30]) for start in range(1, length, 30)]
    print(f"In yardsticks: the first day {yardsticks[0]:.1f}; each month's median", *(f"{one:.1f}" for one in months))
    print(f"{Resident.objects.exclude(departed=None).count()} residents left; {Deal.objects.count()} backing deals")
    started = time.process_time()
    entries = audit().entries
    print(f"Audit: {entries:,} entries, {entries / (time.process_time() - started):,.0f} a CPU-second")
    print(f"Database: {sum(file.stat().st_size for file in os.scandir(settings.LEAGUE_HOME)) / 1e6:,.0f} MB")


main(int(sys.argv[1]) if sys.argv[1:] else 365, sys.argv[2] if sys.argv[2:] else "year")
