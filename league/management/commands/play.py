from argparse import ArgumentParser
from typing import Any

from django.db.models import Sum
from rich.table import Table

from engine.errors import InputError
from engine.log import events as ev
from engine.memory import Habits
from engine.rules.structure import cash, sit_n_go
from league.games import log
from league.games.models import Game
from league.games.table import open_game
from league.minds.lineup import asked, entrant_for, lineup
from league.terminal.command import LeagueCommand, console, find_game, within
from league.terminal.playing import play_out
from league.terminal.styles import add_style_arguments, style_from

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
        add_style_arguments(parser)

    def run(
        self, seat: list[str] | None, hands: int | None, seed: str | None, resume: str | None, **options: Any
    ) -> Any:
        if resume:
            if seat or hands or seed or options["sit_n_go"]:
                raise InputError("--resume carries on as the game began, so it takes no seats, hands or seed.")
            game = find_game(resume)
            if game.occasion:
                raise InputError(f"{game} is resumed by `league season`, or `league tournament --resume`.")
        else:
            style = style_from(options)
            entrants = [asked(entrant_for(spec), style) for spec in seat] if seat else lineup(style=style)
            game = open_game(entrants, sit_n_go(hands) if options["sit_n_go"] else cash(hands or CASH_HANDS), seed)
        return summary(*play_out([game], f"league play --resume {game.id}"))

    def show(self, result: dict[str, Any]) -> None:
        table = Table("Seat", "Mind", title=f"Game {result['game']}: {result['hands']:,} hands", title_justify="left")
        for heading in ("Chips won", "Decisions", "On instinct"):
            table.add_column(heading, justify="right")
        for seat in result["seats"]:
            counts = f"{seat['net']:+,}", f"{seat['decisions']:,}", f"{seat['fallbacks']:,}"
            table.add_row(seat["name"], seat["label"], *counts)
        console.print(table)
        if result["fallbacks"]:
            console.print("On instinct: no usable answer came, so it checked or folded. Export with --traces for why.")
        console.print(f"{result['verdicts']:,} decisions had a verdict first, {result['solved']:,} of them solved.")
        console.print(f"Replay it at /games/{result['game']}/ on the site, or run `league export {result['game']}`.")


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
