"""The desk's results, for a person at a terminal."""

from typing import Any

from rich.table import Table

from house.integrity.look import CAUTION, STRETCH, Report
from league.terminal.command import console
from solver.intervals import Figure


def show_window(result: dict[str, Any]) -> None:
    for gate in result["gates"]:
        console.print(f"{'ok' if gate.passed else 'NO':4}{gate.name:12}{gate.found}")
    console.print(result["message"])


def show_ranking(result: dict[str, Any]) -> None:
    if "ranking" not in result:
        return show_window(result)
    table = Table("Detector", "Reward", "AP skill", "Recall at 5%", "Brier skill", "Fault", box=None)
    for one in result["ranking"]:
        marks = (one[key] for key in ("reward", "average_precision_skill", "recall_at_fpr_05", "brier_skill"))
        table.add_row(one["detector"], *(f"{mark:.3f}" for mark in marks), one["fault"])
    return console.print(*[table] * bool(table.rows), result["message"])


def show_look(report: Report) -> None:
    table = Table("Measure", "This record", "People", "Sample", "SDs above", box=None)
    for one in report.evidence:
        share, above = (
            "" if one.share is None else f"{one.share:.0%}",
            "" if one.excess is None else f"{one.excess:+.1f}",
        )
        table.add_row(one.words, share, f"{one.people:.0%}", f"{one.sample:,}", above)
    said = f"No score short of {STRETCH}."
    if report.risk is not None:
        said = f"Risk {report.risk:.2f}: " + (f"flagged. {CAUTION}" if report.flagged else "not flagged.")
    console.print(table, f"{report.decisions:,} decisions. {said}")


def show_trials(result: dict[str, Any]) -> None:
    columns = {"detector": "Ours", "baseline": "One rule", "lead": "Ours − rule", "noise": "Noise", "constant": "0.5"}
    rewards = Table("Against held-out people", "Items", *columns.values(), title="Reward on four decisions")
    for name, row in result["detector"].items():
        rewards.add_row(name, str(row["items"]), *(_told(row[key]) for key in columns))
    columns = {"recall_at_fpr_05": "Recall at 5%", "bots_flagged": "Bots flagged", "people_flagged": "People flagged"}
    recalls = Table("Against held-out people", "Stretches", *columns.values(), title=f"On {STRETCH} decisions")
    for name, row in result["look"].items():
        recalls.add_row(name, str(row["bot_stretches"]), *(_told(row[key]) for key in columns))
    notes = (
        f"Intervals are 95%. The rule says bot if {result['baseline']}.",
        f"Wrote {result['model']} to {result['file']}.",
    )
    console.print(rewards, recalls, *notes, sep="\n")


def _told(figure: Figure) -> str:
    return f"{figure.value:.3f}\n{figure.low:.2f} to {figure.high:.2f}"
