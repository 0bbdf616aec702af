from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.errors import InputError
from league.terminal.command import LeagueCommand, console
from school.dataset.files import FORMATS
from school.dataset.rows import LICENCE, Row, batches


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, required=True, metavar="FILE")
        parser.add_argument("--format", choices=FORMATS, help="default: by the file's ending")

    def run(self, out: Path, format: str | None, **_: Any) -> dict[str, Any]:
        if (format := format or out.suffix[1:].lower()) not in FORMATS:
            raise InputError(f"End the file's name in .{', .'.join(FORMATS)}, or give --format.")
        sizes = []

        def counted() -> Iterator[list[Row]]:
            for rows in batches():
                sizes.append(len(rows))
                yield rows

        with out.open("wb") as file:
            file.writelines(FORMATS[format][0](counted()))
        return {"rows": sum(sizes), "file": str(out), "licence": LICENCE}

    def show(self, result: dict[str, Any]) -> None:
        console.print(f"Wrote {result['rows']:,} decisions to {result['file']}, under {result['licence']}")
