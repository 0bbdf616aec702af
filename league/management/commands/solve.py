import os
import time
from argparse import ArgumentParser
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.files import read_text
from league.server import kernels
from league.terminal.command import LeagueCommand, asides, console, within
from league.terminal.grid import draw
from solver.grid import grid_of, labels
from solver.postflop.solve import MEMORY_BUDGET, PRECISE_BELOW, Solver
from solver.postflop.spots import WrittenSpot, find_spot, sizes_from
from solver.postflop.tree import follow

SPOT_OPTIONS = ("board", "oop", "ip", "pot", "stack")


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a spot file; see docs/solver.md")
        parser.add_argument("--id", help="which spot of the file")
        parser.add_argument("--board", help="three to five cards, like Ks8d3c")
        parser.add_argument("--oop", metavar="RANGE", help="the first player's range: text, or @FILE")
        parser.add_argument("--ip", metavar="RANGE", help="the second player's range: text, or @FILE")
        parser.add_argument("--pot", type=int, help="in chips")
        parser.add_argument("--stack", type=int, help="what each player has behind")
        parser.add_argument("--bets", type=percents, nargs="+", metavar="PCT", help="bet sizes, in percent of the pot")
        parser.add_argument("--raises", type=percents, nargs="+", metavar="PCT", help="raise sizes, likewise")
        parser.add_argument("--after", default="", metavar="LINE", help='show the decision after, say, "check, bet 18"')
        parser.add_argument("--target", type=within(0.001, 100, percent), default=0.5, metavar="PCT", help="of the pot")
        parser.add_argument("--threads", type=within(1, 32), default=min(32, os.cpu_count() or 1))
        parser.add_argument("--memory", type=within(1, 1 << 20), default=MEMORY_BUDGET >> 20, metavar="MB")

    def run(self, target: float, threads: int, memory: int, after: str, **options: Any) -> dict[str, Any]:
        written, sizes = (
            described_spot(options),
            sizes_from(*(list(chain(*options[name] or [])) for name in ("bets", "raises"))),
        )
        kernels.load_solver(precise=target < PRECISE_BELOW)
        with asides.status("Solving") if asides.is_terminal else nullcontext() as status:
            started, started_wall = time.process_time(), time.perf_counter()
            spot = written.spot(sizes)
            line = follow(spot.tree, after)
            solver = Solver(spot, threads, memory << 20, precise=target < PRECISE_BELOW)
            for progress in solver.run(target):
                if status:
                    status.update(
                        f"Solving: {progress.exploitability:.2f}% of the pot after {progress.iterations} iterations"
                    )
            value = solver.value()
            cpu_s, wall_s = time.process_time() - started, time.perf_counter() - started_wall
        self.grid = grid_of(solver.strategy(line), spot.board)
        return {
            "value_oop": value,
            "value_bounds": progress.value_bounds,
            "exploitability_pct_pot": progress.exploitability,
            "target_met": progress.exploitability <= target,
            "iterations": progress.iterations,
            "cpu_s": cpu_s,
            "wall_s": wall_s,
            "memory_bytes": solver.memory_bytes,
            "actor": ("oop", "ip")[len(line) % 2],
            "actions": labels(self.grid.actions),
            "strategy": self.grid.mixes(),
        }

    def show(self, result: dict[str, Any]) -> None:
        console.print(f"{'Out of position' if result['actor'] == 'oop' else 'In position'} to act\n", style="bold")
        for table in draw(self.grid, in_colour=console.color_system is not None and not console.no_color):
            console.print(table)
            console.print()
        (low, high), short = result["value_bounds"], "" if result["target_met"] else ", short of the target"
        console.print(
            f"Out of position collects {result['value_oop']:.2f} chips (the exact value is {low:.2f} to {high:.2f})."
        )
        console.print(
            f"Exploitable for {result['exploitability_pct_pot']:.3g}% of the pot{short}: "
            f"{result['iterations']:,} iterations, {result['wall_s']:.2f} s, {result['memory_bytes'] / 2**20:,.1f} MB."
        )


def percent(text: str) -> float:
    return float(text.strip().removesuffix("%"))


def percents(text: str) -> list[float]:
    return [within(1, 100_000, percent)(size) for size in text.split(",") if size.strip()]


def described_spot(options: dict[str, Any]) -> WrittenSpot:
    missing = [f"--{name}" for name in SPOT_OPTIONS if options[name] is None]
    if options["file"]:
        if len(missing) < len(SPOT_OPTIONS):
            raise InputError("Give a spot file, or --board, --oop, --ip, --pot and --stack, but not both.")
        return find_spot(read_text(options["file"], most_mb=50), options["id"])
    if missing:
        raise InputError(f"A spot needs {', '.join(missing)}, or a spot file.")
    for text in (options["oop"], options["ip"]):
        if text.lower().endswith((".csv", ".tsv", ".txt", ".xlsx")) and not text.startswith("@"):
            raise InputError(f"To read a range from a file, write @{text}.")
    oop, ip = (
        read_text(Path(text[1:]), most_mb=1) if text.startswith("@") else text
        for text in (options["oop"], options["ip"])
    )
    return WrittenSpot(options["board"], oop, ip, options["pot"], options["stack"])
