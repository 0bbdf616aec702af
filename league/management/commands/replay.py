from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from engine.files import read_text
from engine.formats.phh_replay import replay_phh
from league.minds.mind import printable
from league.terminal.command import LeagueCommand


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a .phh or .phhs file of no-limit hold'em")

    def run(self, file: Path, **_: Any) -> list[dict[str, Any]]:
        return replay_phh(read_text(file, most_mb=100))

    def show(self, hands: list[dict[str, Any]]) -> None:
        for hand in hands:
            if "finishing_stacks" in hand:
                outcome = "".join(f"{stack:>11,}" for stack in hand["finishing_stacks"])
            elif hand["actor"]:
                raising = (
                    f", raise to {hand['min_raise_to']:,}-{hand['max_raise_to']:,}" if hand["max_raise_to"] else ""
                )
                outcome = f"  {hand['actor']} to act: {', '.join(hand['legal'])}; {hand['to_call']:,} to call{raising}"
            else:
                outcome = f"  stops before {hand['waiting_for']}"
            self.stdout.write(f"Hand {printable(hand['hand']):<6}{outcome}")
