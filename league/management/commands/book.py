import time
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import nullcontext
from typing import Any

import numpy as np
from rich.progress import track
from rich.table import Table as Columns

from league.terminal.command import LeagueCommand, asides, console, within
from league.terminal.grid import draw
from solver.grid import Grid
from solver.icm import LADDER
from solver.preflop import calibration, matchups, storage
from solver.preflop.solve import TARGET, solve
from solver.preflop.tables import Format, Table, file_of, shipped


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "job",
            choices=("solve", "build", "fit"),
            help="solve one table afresh; build all that ship; fit the realisation model",
        )
        parser.add_argument("--players", type=int, default=6, metavar="N", help="2 to 9 (default 6)")
        parser.add_argument("--stack", type=float, default=100, metavar="BB", help="2 to 200 (default 100)")
        parser.add_argument("--ante", type=float, default=0, metavar="BB", help="for the table, paid by the big blind")
        parser.add_argument(
            "--ladder",
            type=prizes,
            nargs="?",
            const=LADDER,
            default=(),
            metavar="PRIZES",
            help="play for places, like 50,30,20; alone, for the league's points",
        )
        parser.add_argument("--push-fold", action="store_true", help="the only raise is all-in, and nobody limps")
        parser.add_argument("--flops", type=within(8, 10_000), default=128, help="how many to solve for a fit")

    def run(self, job: str, **options: Any) -> dict[str, Any]:
        if job == "build":
            return build()
        if job == "fit":
            solving = calibration.samples(options["flops"])
            flops = track(solving, "Solving flops", options["flops"], console=asides, disable=not asides.is_terminal)
            return calibration.fit(list(flops))._asdict()
        format = Format(*(options[name] for name in ("players", "stack", "ante", "ladder", "push_fold")))
        solve(Format(2, 2, ladder=LADDER))  # Loads the compiled code.
        with asides.status(f"Solving {format}") if asides.is_terminal else nullcontext():
            started = time.process_time()
            self.table = table = Table(format, solve(format))
            cpu_s = time.process_time() - started
        return {
            "table": str(format),
            "open_pct": {position: round(percent, 2) for position, percent in table.opening().items()},
            "gain_bb": table.gain_bb,
            "target_met": table.gain_bb <= TARGET,
            "iterations": table.iterations,
            "decisions": int(np.count_nonzero(table.tree.children)),
            "cpu_s": cpu_s,
        } | (blind_against_blind(table) if format.push_fold else {})

    def show(self, result: dict[str, Any]) -> None:
        if "tables" in result:
            console.print(
                f"Built {result['tables']} tables in {result['cpu_s']:.0f} CPU-seconds: {result['bytes'] / 1e6:.1f} MB "
                f"in {matchups.DATA}. The largest best-response gain is {result['gain_bb']:.4f} bb a hand."
            )
        elif "weights" in result:
            columns = Columns("Term", "Fitted", "Standard error", "In use", box=None)
            for term in result["weights"]:
                columns.add_row(term, *(f"{figures[term]:6.3f}" for figures in result.values()))
            console.print(columns)
        else:
            self.show_table(result)

    def show_table(self, result: dict[str, Any]) -> None:
        page = self.table.page()
        console.print(f"{result['table']}: {page.position} to act, with a big blind of 100\n", style="bold")
        grid = Grid(page.actions, page.reach, page.frequencies, page.evs)
        opening = Columns("Folded to", *result["open_pct"], box=None, padding=(0, 2, 0, 0))
        opening.add_row("Enters with", *(f"{percent:.1f}%" for percent in result["open_pct"].values()))
        for table in (*draw(grid, console.color_system is not None and not console.no_color), opening):
            console.print(table)
            console.print()
        if "shove_pct" in result:
            console.print(
                f"The small blind shoves {result['shove_pct']:.1f}% and the big blind calls {result['call_pct']:.1f}%. "
                f"The small blind's seat is worth {result['sb_value_bb']:+.4f} bb a hand."
            )
        console.print(
            f"Best responses gain {result['gain_bb']:.4f} bb a hand in all"
            f"{'' if result['target_met'] else ', short of the target'}: {result['decisions']:,} decisions, "
            f"{result['iterations']:,} iterations, {result['cpu_s']:.1f} CPU-seconds."
        )


def prizes(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.replace("/", ",").split(",")))
    except ValueError:
        raise ArgumentTypeError("list the prizes from first place down, like 50,30,20") from None


def blind_against_blind(table: Table) -> dict[str, float]:
    folds = [0] * (table.format.players - 2)
    shove, call = (100 * float(table.page(line).frequencies[1] @ matchups.DEALT) for line in (folds, [*folds, 1]))
    value = table.profile().value(table.format.setup.blind_players[0])
    return {"shove_pct": round(shove, 2), "call_pct": round(call, 2), "sb_value_bb": round(value, 6)}


def build() -> dict[str, Any]:
    started, gains = time.process_time(), []
    with asides.status("Counting every all-in") if asides.is_terminal else nullcontext():
        np.savez_compressed(matchups.WINS_FILE, wins=matchups.count_wins())
    for format in track(shipped(), "Solving", console=asides, disable=not asides.is_terminal):
        solution = solve(format)
        storage.save(solution, file_of(format))
        gains.append(solution.gain_bb)
    size = sum(path.stat().st_size for path in (matchups.WINS_FILE, *map(file_of, shipped())))
    return {"tables": len(gains), "bytes": size, "gain_bb": max(gains), "cpu_s": time.process_time() - started}
