from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rich.progress import track
from rich.table import Table

from engine.errors import InputError
from engine.files import read_text
from engine.formats.phh_events import import_hand
from engine.formats.phh_replay import Replay, read_phh
from engine.grades import give_or_take
from league.grading import jobs
from league.grading.models import GradeRequest
from league.grading.tally import Mark, tally
from league.minds.mind import printable
from league.terminal.command import LeagueCommand, asides, console, find_game, prepare_database, within
from solver.book.grading import grade_hand

WORST_SHOWN = 5


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", metavar="FILE|GAME", help="a PHH file, a game's id, or `last`")
        parser.add_argument("--player", help="of a file: grade this player alone")
        parser.add_argument("--hands", type=within(1, 1_000_000), help="of a file: grade only the first so many")
        parser.add_argument("--charts", action="store_true", help="of a game: grade its charts in every hand too")

    def run(self, source: str, player: str | None, hands: int | None, charts: bool, **_: Any) -> dict[str, Any]:
        skipped: list[str] = []
        is_file = Path(source).suffix or Path(source).exists()
        if (charts and is_file) or ((player or hands) and not is_file):
            raise InputError("--player and --hands are for a file, and --charts for a game.")
        decisions = grade_file(Path(source), player, hands, skipped) if is_file else grade_game(source, charts)
        marks = (Mark(*(decision[key] for key in Mark._fields)) for decision in decisions)
        return {"players": tally(marks), "decisions": decisions, "skipped": skipped}

    def show(self, result: dict[str, Any]) -> None:
        players = Table("Player", "Decisions", "Priced", "bb lost a decision", "Mistakes", "Blunders")
        for one in result["players"]:
            lost = "" if one.loss_bb is None else f"{one.loss_bb:.3f}{give_or_take(one.interval_bb, 3)}"
            counts = one.decisions, one.priced, lost, one.classes.get("mistake", 0), one.classes.get("blunder", 0)
            players.add_row(printable(one.player), *map(str, counts))
        worst = Table(
            "Hand", "Player", "Cards", "Board", "Played", "Best", "bb lost", "Notes", title="The largest losses"
        )
        priced = (one for one in result["decisions"] if one["basis"] != "ranges assumed" and one["loss_bb"])
        for one in sorted(priced, key=lambda one: -one["loss_bb"])[:WORST_SHOWN]:
            words = (printable(one[key]) for key in ("hand", "player", "cards", "board", "played", "best"))
            worst.add_row(*words, f"{one['loss_bb']:.2f}{give_or_take(one['error_bb'], 2)}", "; ".join(one["notes"]))
        console.print(players, *[worst] * bool(worst.rows), *map(printable, result["skipped"]), sep="\n")
        console.print(
            "Priced decisions are those the Book or a solve covers; the rest are in --json, and in no average."
        )


def grade_file(path: Path, player: str | None, most: int | None, skipped: list[str]) -> list[dict[str, Any]]:
    records, hands = list(read_phh(read_text(path, most_mb=100)))[:most], []
    for name, record in records:
        Replay(name, record)  # A broken hand refuses the file, before any time is spent.
        try:
            hands.append((name, import_hand(name, record)))
        except InputError as reason:
            skipped.append(str(reason))
    if player and not any(player in hand.names for _, hand in hands):
        known = sorted({name for _, hand in hands for name in hand.names})
        raise InputError(f"Nobody in these hands is called {player!r}. They have {printable(', '.join(known[:20]))}.")
    decisions = []
    for name, hand in track(hands, "Grading", console=asides, transient=True, disable=not asides.is_terminal):
        if not hand.whole:
            skipped.append(f"Hand {name} is graded only up to a fold made when checking was free.")
        seats = [seat for seat in hand.known if player in (None, hand.names[seat])]
        decisions += [
            {"hand": name, "player": hand.names[one.decision.acted.seat], **one.told(hand.coins)}
            for one in grade_hand("cash", hand.events, seats)
        ]
    return decisions


def grade_game(game_id: str, charts: bool) -> list[dict[str, Any]]:
    prepare_database()
    game = find_game(game_id)
    if game.is_room:
        raise InputError(f"{game} shows each grade only to its seat's owner, through the API or at /play/.")
    if charts:
        jobs.request_grades(game.hands.aired())
    waiting = GradeRequest.objects.filter(hand__in=game.hands.aired()).order_by("hand")
    hands = list(waiting.values_list("hand", flat=True))
    for hand_id in track(hands, "Grading", console=asides, transient=True, disable=not asides.is_terminal):
        jobs.grade_next(waiting.filter(hand=hand_id))
    names = list(game.seats.values_list("name", flat=True))
    return [
        {"hand": str(hand.number), "player": names[one.decision.acted.seat], **one.told()}
        for hand in game.hands.aired().exclude(worst_loss_bb=None).order_by("number")
        for one in jobs.stored_grades(hand)
    ]
