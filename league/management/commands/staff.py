from argparse import ArgumentParser
from typing import Any

from league.accounts.entry import HOST, entry_path
from league.server import address
from league.terminal.command import LeagueCommand, console


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", default=HOST, help="the staff account, made if it is new")
        parser.add_argument(
            "--site", default=address.recall(), help="the site's address (default: where it last listened)"
        )

    def run(self, name: str, site: str, **_: Any) -> dict[str, str]:
        return {"link": site.rstrip("/") + entry_path(name)}

    def show(self, result: dict[str, str]) -> None:
        console.print(result["link"], soft_wrap=True)
