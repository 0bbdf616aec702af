from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec

from broadcast.tape.episodes import episode_edit
from league.terminal.command import LeagueCommand, find_game


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("verb", choices=["edit"])
        parser.add_argument("game")
        parser.add_argument("--out", type=Path, required=True)

    def run(self, game: str, out: Path, **_: Any) -> dict[str, Any]:
        edit = episode_edit(find_game(game))
        out.write_bytes(msgspec.json.encode(edit))
        return {"seconds": edit.ms / 1000}
