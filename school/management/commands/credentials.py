from typing import Any

from rich.table import Table

from league.terminal.command import LeagueCommand, console
from school.credentials.nightly import tally_record
from school.credentials.standing import FIGURES, standings
from school.figures import with_interval

MARKS = {"better": "▲ ", "worse": "▼ ", "": ""}


class Command(LeagueCommand):
    def run(self, **_: Any) -> dict[str, Any]:
        return {"decisions_read": tally_record(), "minds": [credential for _, credential in standings()]}

    def show(self, result: dict[str, Any]) -> None:
        table = Table("Mind", caption="95% intervals, with the sample below. ▲ ▼ differ from the control.")
        for title, *_ in FIGURES.values():
            table.add_column(title, justify="right")
        for mind in result["minds"]:
            cells = []
            for name, figure in mind.figures.items():
                mark = MARKS[versus.verdict] if (versus := mind.against_control.get(name)) else ""
                unit = "bb/100" if FIGURES[name][2] else "bb"
                cells.append(f"{mark}{with_interval(figure, unit)}\n{figure.sample:,}")
            table.add_row(f"{mind.name}\n{mind.label}", *cells)
        console.print(table if result["minds"] else "No hand is on the record yet. `league play` deals some.")
