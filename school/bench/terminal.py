"""The bench's results as tables for a person."""

from collections.abc import Callable
from typing import Any

import msgspec
from rich.table import Table

from league.terminal.command import console
from school.bench.experiment import Findings
from school.bench.marks import SCORES
from school.bench.scoring import PASS_MARK_BB, Comparison
from school.bench.summary import Summary
from school.figures import interval, number, with_interval
from solver.intervals import Figure


def _table(first: str, *others: str) -> Table:
    table = Table(first)
    for heading in others:
        table.add_column(heading, justify="right")
    return table


def _cells(figure: Figure, unit: str) -> tuple[str, str, str]:
    return number(figure.value, unit), interval(figure, unit), f"{figure.sample:,}"


def summary(result: Summary) -> None:
    table = _table(f"{result.label}, run {result.run}", "Score", "95% interval", "Sample")
    for name, figure in result.scores.items():
        score = SCORES[name]
        table.add_row(score.title + ", bb" * (score.unit == "bb"), *_cells(figure, score.unit))
        for street, part in result.strata["street"].items() if name == "ev_loss" else ():
            table.add_row(f"  {street}", *_cells(part, "bb"))
    console.print(table)
    for trouble, count in result.troubles.items():
        console.print(f"{count:,} fell back because {trouble}.")
    if usage := result.usage.words:
        console.print(usage)
    if result.passed is not None:
        console.print(f"It {'meets' if result.passed else 'misses'} the pass mark of {PASS_MARK_BB:g} bb.")
    else:
        console.print("It is too short for the pass mark, and only a whole pack goes on the leaderboard.")
    console.print(f"Its page is /bench/{result.run}/, and `league bench report {result.run} --out FILE` writes a copy.")


def comparison(result: Comparison) -> None:
    table = _table(f"{result.minds[0]} less {result.minds[1]}", "EV lost, bb", "95% interval", "Spots")
    for name, figure in {"All": result.difference_bb, **result.by_street}.items():
        table.add_row(name, *_cells(figure, "bb"))
    console.print(table)
    better = result.better and f"{result.minds[result.runs.index(result.better)]}, run {result.better}, loses less."
    console.print(better or "These spots do not tell them apart.")


def board(result: dict[str, list[Summary]]) -> None:
    for track, summaries in result.items():
        table = _table(f"The {track} track", "EV lost, bb", "95% interval", "Fallbacks", "Run")
        for one in summaries:
            table.add_row(one.label, *_cells(one.scores["ev_loss"], "bb")[:2], number(one.fallback_rate, "%"), one.run)
        console.print(table)


def findings(result: Findings) -> None:
    names = ("family_accuracy", "sizing_accuracy", "final_accuracy")
    table = _table("Variant", *(SCORES[name].title for name in names), "EV lost, bb", "Against the first")
    table.show_lines, table.columns[0].no_wrap = True, True
    for variant in result.variants:
        scores, gap = variant.summary.scores, variant.against_first
        shares = (with_interval(scores.get(name, Figure(None, 0)), "%") for name in names)
        losses = with_interval(scores["ev_loss"], "bb"), with_interval(gap.difference_bb, "bb") if gap else ""
        table.add_row("\n".join([*variant.name.split(", "), variant.summary.run]), *shares, *losses)
    console.print(table)
    for mode, flips in result.flips.items():
        if flips.fragmentation_flip_rate.sample:
            across, within = (with_interval(rate, "%") for rate in msgspec.structs.astuple(flips))
            console.print(f"With {mode} menus the action flips in {across} of pairs, and {within} on the same menu.")
    counted = result.counters
    console.print(
        f"{counted.poker_decisions:,} decisions took {counted.total_model_calls:,} calls and "
        f"{counted.http_requests:,} requests, with {counted.fallback_actions:,} fallbacks."
    )


def sanity(result: dict[str, Any]) -> None:
    table = Table("Spot", "Right", "Played", "")
    for spot in result["spots"]:
        played = f"no answer: {spot.trouble}" if spot.trouble else spot.played
        table.add_row(spot.spot, " or ".join(spot.right), played, "✓" if spot.passed else "✗")
    console.print(table)
    console.print(f"{result['passed']} of {result['of']}.")
    if any(spot.trouble for spot in result["spots"]):
        console.print("Mend the missing answers before a run. For a model, `league doctor NAME` says what to change.")
    else:
        console.print("Every spot got an answer, so the set-up works. `league bench run` scores the play.")


SHOWN: dict[str, Callable[[Any], None]] = {
    **dict.fromkeys(("run", "gate", "show"), summary),
    "compare": comparison,
    "board": board,
    "experiment": findings,
    "sanity": sanity,
    "report": lambda result: console.print(f"Wrote {result['file']}."),
    "build": lambda result: console.print(f"Built {result['file']}. Sit it with `--pack {result['pack']}`."),
}
