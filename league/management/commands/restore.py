from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.backups import archive
from league.terminal.command import LeagueCommand, console, open_database, prepare_database


class Command(LeagueCommand):
    needs_database = False  # It makes the tables itself, as they were when the backup was made.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `league backup`")

    def run(self, file: Path, **_: Any) -> dict[str, Any]:
        open_database()
        restored = archive.restore(file)
        prepare_database()
        archive.restored.send(Command)
        return {"made_at": restored.made_at, "rows": sum(restored.rows.values()), "files": len(restored.files)}

    def show(self, result: dict[str, Any]) -> None:
        console.print(f"Restored {result['rows']:,} rows, as they were at {result['made_at']:%Y-%m-%d %H:%M} UTC.")
