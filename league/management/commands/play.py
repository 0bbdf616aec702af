import time
from argparse import ArgumentParser
from typing import Any

from django.db.models import Sum
from django.utils import timezone
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Table

from engine.errors import InputError
from engine.log import events as ev
from engine.memory import Habits
from engine.rules.structure import cash, sit_n_go
from league.games import log
from league.games.models import Game
from league.games.table import open_game
from league.games.turns import take_turn
from league.minds.kinds import KINDS
from league.minds.lineup import entrant_for, lineup
from league.server import kernels
from league.terminal.command import LeagueCommand, asides, console, find_game, within

CASH_HANDS = 20


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        minds = (
            "machine, engine, book, a pro, chart:FILE, model:NAME or agent:URL; once for each seat (default: the cast)"
        )
        parser.add_argument("--seat", action="extend", nargs="+", metavar="MIND", help=minds)
        parser.add_argument("--hands", type=within(1, 1_000_000), help=f"default: {CASH_HANDS}, or all of a sit-n-go")
        parser.add_argument("--seed", help="deal from this seed, and mark the game so (default: a fresh secret one)")
        parser.add_argument(
            "--sit-n-go", action="store_true", help="rising blinds, in place of 100 bb stacks that reset"
        )
        parser.add_argument("--resume", metavar="GAME", help="carry on with a game that was interrupted")

    def run(
        self, seat: list[str] | None, hands: int | None, seed: str | None, resume: str | None, **options: Any
    ) -> Any:
        if resume:
            if seat or hands or seed or options["sit_n_go"]:
                raise InputError("--resume carries on as the game began, so it takes no seats, hands or seed.")
            game = find_game(resume)
            if game.hosted:
                raise InputError(f"{game} belongs to the server; `league up` resumes it.")
            Game.objects.filter(id=game.id).update(due_at=timezone.now())
        else:
            entrants = [entrant_for(spec) for spec in seat] if seat else lineup()
            game = open_game(entrants, sit_n_go(hands) if options["sit_n_go"] else cash(hands or CASH_HANDS), seed)
        if not all(KINDS[player.mind].instant for player in log.opening(game.id).players):
            kernels.load_solver()
        carry_on = f"`league play --resume {game.id}` carries on."
        try:
            game = play_out(game)
        except KeyboardInterrupt:
            Game.objects.filter(id=game.id).update(leased_until=None)
            raise InputError(f"Interrupted. {carry_on}") from None
        if not game.closed_at:
            raise InputError(f"{game.paused} Then {carry_on}")
        return summary(game)

    def show(self, result: dict[str, Any]) -> None:
        table = Table("Seat", "Mind", title=f"Game {result['game']}: {result['hands']:,} hands", title_justify="left")
        for heading in ("Chips won", "Decisions", "On instinct"):
            table.add_column(heading, justify="right")
        for seat in result["seats"]:
            counts = f"{seat['net']:+,}", f"{seat['decisions']:,}", f"{seat['fallbacks']:,}"
            table.add_row(seat["name"], seat["label"], *counts)
        console.print(table)
        console.print(f"{result['verdicts']:,} decisions had a verdict first, {result['solved']:,} of them solved.")
        console.print(f"Replay it at /games/{result['game']}/ on the site, or run `league export {result['game']}`.")


def play_out(game: Game) -> Game:
    """Take the game's steps until it closes or pauses."""
    columns = "Hands", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=asides, transient=True, disable=not asides.is_terminal) as progress:
        bar = progress.add_task("", total=log.opening(game.id).structure.hand_limit)
        while not game.closed_at:
            if moved := take_turn(game.id, game.version):
                game = moved
                if game.paused:
                    break
            else:  # A killed run's lease has still to run out, or staff stopped the game.
                time.sleep(0.2)
                game.refresh_from_db()
            progress.update(bar, completed=max(0, game.hand_number - 1))
    return game


def summary(game: Game) -> dict[str, Any]:
    seats = list(game.seats.values("name", "mind", "label", "decisions", "fallbacks"))
    habits, verdicts, solved, verdict = game.recall().habits, 0, 0, None
    for row in log.aired(game).filter(type__in=[ev.Verdict.tag(), ev.Acted.tag()]).iterator():
        if isinstance(event := row.event, ev.Verdict):
            verdict = event
        elif verdict:
            verdicts, solved, verdict = verdicts + 1, solved + (verdict.basis == "solved"), None
    return {
        "game": game.id,
        "hands": game.hands.count(),
        **game.seats.aggregate(decisions=Sum("decisions"), fallbacks=Sum("fallbacks")),
        "verdicts": verdicts,
        "solved": solved,
        "last_hash": game.last_hash,
        "seats": [{**seat, "net": habits.get(number, Habits()).net} for number, seat in enumerate(seats)],
    }
