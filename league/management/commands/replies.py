from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from msgspec import Struct
from rich.table import Table

from engine.documents import read_json
from engine.files import read_text
from engine.rules.betting import Legal, Verb
from league.minds.answers import interpret
from league.minds.mind import printable
from league.minds.replies import read_reply
from league.terminal.command import LeagueCommand, console


class Context(Struct):
    to_call: int
    legal_actions: tuple[Verb, ...]
    min_raise_to: int | None = None
    max_raise_to: int | None = None

    def legal(self) -> Legal:
        bounds = (self.min_raise_to, self.max_raise_to) if "raise" in self.legal_actions else (None, None)
        return Legal(self.legal_actions, self.to_call, *bounds)


class Case(Struct):
    context: Context
    reply: str | None
    reasoning: str | None = None
    name: str = ""


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help='a JSON list of {"context", "reply"}; see docs/models.md')

    def run(self, file: Path, **_: Any) -> list[dict[str, Any]]:
        cases = read_json(read_text(file, most_mb=100), list[Case], "a list of replies")
        readings = (
            interpret(read_reply(case.reply or "", case.reasoning or ""), case.context.legal()) for case in cases
        )
        return [
            {
                "name": case.name,
                "action": read.action.verb,
                "to": read.action.to or None,
                "how": read.how,
                "note": read.note,
            }
            for case, read in zip(cases, readings, strict=True)
        ]

    def show(self, readings: list[dict[str, Any]]) -> None:
        table = Table("Reply", "Plays", "How", "Note")
        for number, read in enumerate(readings, 1):
            plays = f"raise to {read['to']}" if read["to"] else read["action"]
            table.add_row(printable(read["name"]) or str(number), plays, read["how"], read["note"])
        console.print(table)
