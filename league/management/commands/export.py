from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from engine.errors import InputError
from engine.log.audience import HOUSE, SHOW, chair
from league.games.exports import SUFFIXES, export
from league.terminal.command import LeagueCommand, console, find_game

BY_ENDING = {suffix: format for format, suffix in SUFFIXES.items()} | {"phh": "phh"}


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", help="a game's or a tournament's id, `room-N` for an event in the House, or `last`")
        parser.add_argument("--format", choices=SUFFIXES, help="default: by the ending of --out, or else jsonl")
        parser.add_argument("--out", type=Path, help="default: the game's id, in this folder")
        view = parser.add_mutually_exclusive_group()
        view.add_argument("--seat", type=int, help="a hand history with only this seat's cards, counting from 1")
        view.add_argument("--traces", action="store_true", help="a JSONL log with every prompt and whole reply")

    def run(self, game: str, format: str | None, out: Path | None, seat: int | None, traces: bool, **_: Any) -> Any:
        format = format or BY_ENDING.get(out.suffix[1:].lower() if out else "", "jsonl")
        if traces and format != "jsonl":
            raise InputError("Only a JSONL log can hold traces.")
        if whole := import_string(settings.TOURNAMENT_EXPORTS)(game, format):
            if traces or seat is not None:
                raise InputError("A tournament exports whole. Traces and seats belong to the games at its tables.")
            return {"game": game, "out": _write(whole, out, game, format), "closed": True}
        found = find_game(game)
        if found.is_room and (traces or seat is not None):
            raise InputError(
                f"{found} exports only its public record. An owner downloads their own hands from its page."
            )
        if seat is not None and not found.seats.filter(number=seat - 1).exists():
            raise InputError(f"{found} has seats 1 to {found.seats.count()}.")
        pieces = export(found, format, chair(seat - 1) if seat else HOUSE if traces else SHOW)
        return {"game": found.id, "out": _write(pieces, out, found.id, format), "closed": bool(found.closed_at)}

    def show(self, result: dict[str, Any]) -> None:
        console.print(
            f"Wrote {result['out']}." + ("" if result["closed"] else " The game is still open, so this is its start.")
        )


def _write(pieces: Iterable[str], out: Path | None, name: str, format: str) -> str:
    path = out or Path(f"{name}.{SUFFIXES[format]}")
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pieces)
    return str(path)
