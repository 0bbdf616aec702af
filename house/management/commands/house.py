import time
from argparse import ArgumentParser
from typing import Any

import msgspec
from rich.progress import track

from engine.errors import InputError
from engine.tapes.recorder import load_kernels
from house.floor import clock, days
from house.ledger import book
from house.ledger.audit import audit
from league.minds.mind import printable
from league.terminal.command import LeagueCommand, asides, console, within


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "job",
            choices=("day", "audit", "reverse"),
            help="play 24 hours of the floor now; recompute the ledger; correct an entry with a new one",
        )
        parser.add_argument("--seed", help="repeat a day; its rooms are marked as dealt from a chosen seed")
        parser.add_argument("--days", type=within(1, 3660), default=1, help="how many to play")
        parser.add_argument("--no-models", action="store_true", help="the pros decide by their rules")
        parser.add_argument("--entry", type=within(1, 10**15), help="the number of the entry to reverse")
        parser.add_argument("--reason", default="", help="why, for the ledger")

    def run(self, job: str, **options: Any) -> dict[str, Any]:
        self.job = job
        if job == "day":
            return play(options["days"], options["seed"], not options["no_models"])
        if job == "reverse":
            if not options["entry"] or not options["reason"].strip():
                raise InputError("Name the entry and say why: league house reverse --entry N --reason TEXT")
            clock.reverse_entry(options["entry"], printable(options["reason"]))
            return {"reversed": options["entry"], "last_hash": book.last_hash()}
        started = time.process_time()
        return msgspec.structs.asdict(audit()) | {"cpu_s": round(time.process_time() - started, 3)}

    def show(self, result: dict[str, Any]) -> None:
        lines = {
            "day": "To day {day}: {rooms:,} rooms, {hands:,} hands, {entries:,} entries, {cpu_s:.2f} CPU-seconds.",
            "audit": "The ledger holds: {entries:,} entries, {chips:,} chips in play.\nLast hash: {last_hash}",
            "reverse": "Entry {reversed} is reversed.\nLast hash: {last_hash}",
        }
        console.print(lines[self.job].format(**result), soft_wrap=True)


def play(length: int, seed: str | None, with_models: bool) -> dict[str, Any]:
    load_kernels()
    clock.open_house()
    quiet = length == 1 or not asides.is_terminal
    played = [days.play_day(seed, with_models) for _ in track(range(length), "Playing", console=asides, disable=quiet)]
    totals = {name: sum(getattr(day, name) for day in played) for name in ("rooms", "hands", "entries", "cpu_s")}
    return totals | {"day": played[-1].day, "days": played}
