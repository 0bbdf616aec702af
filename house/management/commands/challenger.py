from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from engine.cards import HAND_OF_COMBO
from engine.charts.spots import CHOICES
from engine.errors import InputError
from engine.ranges.text import write_range
from house.challengers import entering, season
from house.challengers.preview import Change, changes
from house.challengers.reading import MOST_MB, Upload, read_uploads
from league.terminal.command import LeagueCommand, console, prepare_database


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "job",
            choices=("check", "enter", "publish"),
            help="show how files are read; seal, grade and seat them; close the season",
        )
        parser.add_argument("files", nargs="*", type=Path, help="a chart, range text, CSV or xlsx")
        parser.add_argument("--name", default="", help="the challenger's")
        parser.add_argument("--spot", default="", help="what a range without a title is for, like 'BTN open'")

    def run(self, job: str, files: list[Path], name: str, spot: str, **_: Any) -> dict[str, Any]:
        if job == "publish":
            prepare_database()
            return {"published": season.close_season()}
        if not files:
            raise InputError(f"Name a file: league challenger {job} ranges.xlsx")
        reading = read_uploads(list(map(load, files)), spot)
        if job == "check":
            return {"changes": list(map(described, changes(reading.chart))), "notes": reading.notes}
        prepare_database()
        challenger = entering.enter(reading.chart, name, None)
        entering.grade(challenger.id)
        challenger.refresh_from_db()
        return {"name": challenger.name, "seal": challenger.seal, "state": challenger.state, "grade": challenger.grade}

    def show(self, result: dict[str, Any]) -> None:
        if "published" in result:
            console.print(f"Published: {', '.join(result['published']) or 'nobody; no challenger was sealed'}.")
        elif "changes" in result:
            for change in result["changes"]:
                plays = "" if change["plays_pct"] is None else f": plays {change['plays_pct']}%"
                console.print(f"{change['title']}. {change['where']}{plays}. {change['warning']}", soft_wrap=True)
            console.print(*result["notes"], "Every other page is The Machine's.", sep="\n")
        else:
            console.print(f"{result['name']} is sealed: {result['seal']}", soft_wrap=True)
            if grade := result["grade"]:
                outcome = "It has moved into the House." if grade["passed"] else "That misses the pass mark."
                console.print(
                    f"It loses {grade['ev_loss_bb']:.3f} bb a decision over {grade['spots']} spots. {outcome}"
                )


def load(path: Path) -> Upload:
    with path.open("rb") as file:
        return Upload(path.name, file.read((MOST_MB << 20) + 1))


def described(change: Change) -> dict[str, Any]:
    words = {name: value for name, value in change._asdict().items() if name != "page"}
    if change.plays_pct is None:
        return words
    ranges = {choice: write_range(change.page[HAND_OF_COMBO, at]) for at, choice in enumerate(CHOICES) if at}
    return words | {"ranges": {choice: text for choice, text in ranges.items() if text}}
