"""What `league school` prints for a person."""

from collections.abc import Callable
from typing import Any

from rich.table import Table

from league.terminal.command import console
from school.figures import number, with_interval
from school.patches.gate import LEAST_AGREEMENT, Result
from school.patches.models import State


def show_gate(result: Result) -> None:
    low, high = (number(end, "%") for end in result.agreement_ci)
    console.print("Accepted." if result.accepted else "Not accepted.", style="green" if result.accepted else "red")
    console.print(
        f"It agrees with the Book {result.agreement:.1%} of the time ({low} to {high}) on {result.spots} spots, and "
        f"needs {LEAST_AGREEMENT:.0%}. Fallbacks: {result.fallbacks}. Hard fails: {len(result.hard_fails)}."
    )
    for fail in result.hard_fails:
        console.print(f"  Spot {fail.spot}, {fail.fault}. {fail.detail}")
    if result.change:
        console.print(f"The change moves agreement by {with_interval(result.change.agreement, '%')}.")


def show_review(result: dict[str, Any]) -> None:
    for note in result["notes"]:
        console.print(f"\n{note['pro']}: {State(note['state']).label}", style="bold")
        lines = [note["trouble"].capitalize(), note["review"]]
        lines += [f"{sign} {note[part]}" for sign, part in (("-", "removed"), ("+", "added")) if note[part]]
        console.print(*filter(None, lines), sep="\n")
        if note["result"]:
            show_gate(note["result"])
        if note["state"] == State.WAITING:
            console.print(f"Approve or reject it at /admin/school/patchnote/{note['id']}/.")
    if not result["notes"]:
        console.print("No pro's model made a decision in that game, so there is nothing to review.")


def show_exam(result: dict[str, Any]) -> None:
    title = f"The Exam, week of {result['week']}"
    table = Table("Mind", "EV lost, bb", "Agrees with the Book", "Fallbacks", title=title, title_justify="left")
    for mind in result["minds"]:
        figures = with_interval(mind["loss_bb"], "bb"), with_interval(mind["agreement"], "%")
        table.add_row(f"{mind['name']}\n{mind['label']}", *figures, str(mind["fallbacks"]))
    console.print(table, "Every answer is at /school/exam/.", sep="\n")


def show_lesson(result: dict[str, Any]) -> None:
    for prefix, parts in (("", result["voices"]), ("The file on ", result["files"])):
        for part in parts:
            console.print(f"{prefix}{part['name']} ({part['credit']})", style="bold")
            console.print(part["text"], end="\n\n")
    nothing = f"No pro departed from the Book on {result['day']}, so there is no lesson."
    console.print(f"The lesson is at {result['page']}." if result["page"] else nothing)


SHOWN: dict[str, Callable[[Any], None]] = {
    "gate": show_gate,
    "review": show_review,
    "exam": show_exam,
    "lesson": show_lesson,
}
