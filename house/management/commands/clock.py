from argparse import ArgumentParser
from typing import Any

from engine.errors import InputError
from engine.tournament.clock import BREAK_S, Order
from house.tournaments import running
from house.tournaments.models import Tournament
from league.games import clock, show
from league.terminal.command import LeagueCommand, console, find_game, within


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("order", choices=clock.ORDERS)
        parser.add_argument("game", nargs="?", help="a sit-n-go's or a tournament's id (default: the featured game)")
        parser.add_argument("--minutes", type=within(0.1, 600, float), default=BREAK_S / 60, help="a break's length")

    def run(self, order: Order, game: str | None, minutes: float, **_: Any) -> dict[str, Any]:
        found = Tournament.objects.filter(id=game).first() or find_game(game) if game else show.featured()
        if found is None:
            raise InputError("No game is featured. Name a sit-n-go or a tournament.")
        (running if isinstance(found, Tournament) else clock).give_order(found.id, order, 60 * minutes)
        return {"game": found.id, "name": str(found), "order": order}

    def show(self, result: dict[str, Any]) -> None:
        done = {
            "pause": "pauses before its next action",
            "resume": "plays on",
            "hold": "stays at this level",
            "release": "has its level running again",
            "break": "takes a break after this hand",
        }
        console.print(f"{result['name']} {done[result['order']]}.")
