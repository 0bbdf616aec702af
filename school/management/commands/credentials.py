from typing import Any

from rich.table import Table

from league.terminal.command import LeagueCommand, console
from school.credentials.nightly import tally_record
from school.credentials.standing import FIGURES, standings
from school.figures import with_margin


class Command(LeagueCommand):
    def run(self, **_: Any) -> dict[str, Any]:
        return {"decisions_read": tally_record(), "minds": [credential for _, credential in standings()]}

    def show(self, result: dict[str, Any]) -> None:
        table = Table("Mind", caption="95% intervals, with the sample below. ▲ ▼ differ from the control.")
        for title, *_ in FIGURES.values():
            table.add_column(title, justify="right")
        for mind in result["minds"]:
            marks = {
                name: {"better": "▲ ", "worse": "▼ "}.get(one.verdict, "") for name, one in mind.against_control.items()
            }
            cells = (
                f"{marks.get(name, '')}{with_margin(figure, 'bb/100' if FIGURES[name][3] else 'bb')}\n{figure.sample:,}"
                for name, figure in mind.figures.items()
            )
            table.add_row(f"{mind.name}\n{mind.label}", *cells)
        console.print(table if result["minds"] else "No hand is on the record yet. `league play` deals some.")
