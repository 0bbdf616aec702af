import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn
from rich.text import Text

from engine.errors import InputError
from league.cli import COMMANDS
from league.games.models import Game
from league.minds.mind import printable
from league.terminal.arguments import checked
from league.terminal.compiling import compile_once


class PlainConsole(Console):
    """Names and thoughts are other people's text, so nothing printed is read as markup or as a terminal's escapes."""

    def render_str(self, text: str, **how: Any) -> Text:
        return super().render_str(printable(text), **how)


console = PlainConsole(markup=False, highlight=False, emoji=False)
asides = PlainConsole(markup=False, highlight=False, emoji=False, stderr=True)


class LeagueCommand(BaseCommand):
    """`run` does the work and returns the result; `show` prints it for a person, unless they asked for --json."""

    needs_database = True
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        self.help = COMMANDS.get(subcommand, self.help)
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        _add_json(parser, default=False)
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        pass

    def handle(self, *args: Any, **options: Any) -> None:
        options = checked(options)
        compile_once()
        if self.needs_database:
            prepare_database()
        result = self.run(**options)
        if options["json"]:
            self.stdout.write(msgspec.json.encode(result).decode())
        else:
            self.show(result)

    run: Callable[..., Any]

    def show(self, result: Any) -> None:
        pass


def jobs_of(parser: ArgumentParser) -> Callable[[str, str], ArgumentParser]:
    """For a command whose first word is a job. Returns a function that adds one, by its name and summary."""
    jobs = parser.add_subparsers(dest="job", required=True)

    def job(name: str, summary: str) -> ArgumentParser:
        added = jobs.add_parser(name, help=summary, description=summary)
        _add_json(added, default=SUPPRESS)  # Any other default would undo a --json given before the job.
        return added

    return job


def _add_json(parser: ArgumentParser, default: object) -> None:
    parser.add_argument("--json", action="store_true", default=default, help="print the result as one JSON value")


def open_database() -> MigrationExecutor:
    try:
        return MigrationExecutor(connection)
    except DatabaseError as error:
        raise InputError(f"The database cannot be opened: {str(error).splitlines()[0]}") from None


def prepare_database() -> None:
    # Two first runs at once must not both migrate.
    with (settings.LEAGUE_HOME / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        executor = open_database()
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int | None], None]]:
    """Yields a function that takes how many are done, and of how many."""
    columns = title, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn()
    with Progress(*columns, console=asides, transient=True, disable=not asides.is_terminal) as progress:
        bar = progress.add_task("", total=None)
        yield lambda done, total: progress.update(bar, completed=done, total=total)


def find_game(game_id: str) -> Game:
    game = Game.objects.first() if game_id == "last" else Game.objects.filter(id=game_id).first()
    if game is None:
        recent = ", ".join(Game.objects.values_list("id", flat=True)[:5])
        raise InputError(
            f"There is no game {game_id!r}. " + (f"The latest are {recent}." if recent else "None has been played.")
        )
    return game


def within(least: float, most: float, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    """An argument type for a number with limits."""

    def number(text: str) -> float:
        grouped = kind is int and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text)
        try:
            value = kind(text.replace(",", "") if grouped else text)
        except ValueError:
            wanted = "a whole number" if kind is int else "a number, with a point for decimals"
            raise ArgumentTypeError(f"{text!r} is not {wanted}") from None
        if not least <= value <= most:
            raise ArgumentTypeError(f"must be from {least:,} to {most:,}")
        return value

    return number
