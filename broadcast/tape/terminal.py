"""What `league tape` prints for a person."""

from collections.abc import Iterable
from typing import Any

from rich.table import Table

from broadcast.tape import words
from league.terminal.command import console


def show(verb: str, result: Any) -> None:
    if verb == "highlights":
        columns = "Hand", "Score", "Class", "Winner", "Loser", "Loser had", "Short"
        _print(columns, map(_highlight_row, result), "No hand went to a showdown.")
    elif verb == "queue":
        _print(("Id", "State", "Video", "Length", "Title"), map(_video_row, result), "No video has been ordered.")
    elif verb == "work":
        console.print(f"{words.count(result['made'], 'video')} made.")
    elif "video" in result:
        next_step = " A running site makes it, as does `league tape work`." * (result["state"] != "ready")
        console.print(f"Video {result['video']} is {result['state']}.{next_step}", soft_wrap=True)
    else:
        took = f": {_length(result)}, in {result['wall_s']:.0f} s" if "seconds" in result else ""
        console.print("\n  ".join([result["title"] + took, *result["files"].values()]), soft_wrap=True)


def _length(video: dict[str, Any]) -> str:
    return words.clock(int(1000 * video["seconds"]))


def _highlight_row(one: dict[str, Any]) -> list[Any]:
    had = "" if one["equity"] is None else f"{one['equity']:.0%}, {one['street']}"
    return [one["hand"], one["score"], one["name"], one["winner"], one["loser"], had, "yes" * one["short"]]


def _video_row(one: dict[str, Any]) -> list[Any]:
    state, what = one["state"] + ", held" * one["held"], f"{one['cut']}, {one['look']}, {one['shape']}"
    return [one["id"], state, what, _length(one), one["error"] or one["title"]]


def _print(columns: tuple[str, ...], rows: Iterable[list[Any]], if_none: str) -> None:
    table = Table(*columns, box=None)
    for row in rows:
        table.add_row(*map(str, row))
    console.print(table if table.rows else if_none)
