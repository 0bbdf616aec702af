from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from league.backups.archive import back_up
from league.terminal.command import LeagueCommand, console


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, help="default: league-DATE-TIME.zip, in this folder")

    def run(self, out: Path | None, **_: Any) -> dict[str, Any]:
        path = out or Path(f"league-{timezone.now():%Y%m%d-%H%M%S}.zip")
        made = back_up(path)
        return {"out": str(path), "rows": sum(made.rows.values()), "files": len(made.files)}

    def show(self, result: dict[str, Any]) -> None:
        console.print(f"Wrote {result['rows']:,} rows to {result['out']}. Keep it private: it holds unrevealed seeds.")
