from argparse import ArgumentParser, ArgumentTypeError
from itertools import count
from typing import Any

from rich.table import Table

from engine.errors import InputError
from house.pit import blackjack, runs
from house.pit.games import DECKS, GAMES
from league.minds.lineup import entrant_for
from league.minds.mind import CannotPlayError, printable
from league.terminal.command import LeagueCommand, console, prepare_database, progress_bar, within

SCORES = {
    "blackjack_loss_pct": "Blackjack: % of a bet lost a decision",
    "blackjack_best_pct": "Blackjack: % best play",
    "wheel_growth_lost_pct": "The wheel: % growth given up a spin",
    "wheel_ruinous_pct": "The wheel: % of bets all in",
    "bankroll_points": "Bankroll management: points of 4",
}


class Command(LeagueCommand):
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", choices=("run", "blackjack"), help="sit a mind in the pit; price a blackjack hand")
        parser.add_argument("hand", nargs="?", help="your cards, like 8,8")
        parser.add_argument("up", nargs="?", help="the dealer's card, like T")
        parser.add_argument("--decks", type=decks, default=DECKS, help="1 to 8, or infinite (default 6)")
        parser.add_argument("--mind", help="model:NAME, a pro with a model, book or machine")
        parser.add_argument("--size", type=within(1, 1000), default=runs.SIZE, help="each unit is about 14 decisions")
        parser.add_argument("--seed", default=runs.SEED, help="for other deals than everyone else's")

    def run(self, job: str, hand: str | None, up: str | None, **options: Any) -> dict[str, Any]:
        if job == "run":
            return sit(options["mind"], options["size"], printable(options["seed"])[:64])
        if not hand or not up or len(shown := blackjack.read_cards(up)) != 1:
            raise InputError("Give your cards and then the dealer's one card: league pit blackjack 8,8 T")
        values = blackjack.values(blackjack.read_cards(hand), shown[0], blackjack.new_shoe(options["decks"]))
        return {"ev": values, "best": max(values, key=values.__getitem__)}

    def show(self, result: dict[str, Any]) -> None:
        if "ev" in result:
            for action, value in result["ev"].items():
                console.print(f"{action:7}{value:+.6f}{'  best' * (action == result['best'])}")
            return
        table = Table("Score", "Mean", "95% interval", "Sample", title=result["mind"], box=None)
        for key, name in SCORES.items():
            if (score := result[key])["sample"]:
                interval = "" if score["low"] is None else "{low:.2f} to {high:.2f}".format(**score)
                table.add_row(name, f"{score['value']:.2f}", interval, str(score["sample"]))
        console.print(table)
        console.print(
            f"Bankroll grade: {result['bankroll_grade'] or 'none'}. {result['fallbacks']} of {result['decisions']} "
            f"decisions had no usable answer, and are not scored. Every answer is on the site, at {result['page']}"
        )


def sit(mind: str | None, size: int, seed: str) -> dict[str, Any]:
    if not mind:
        raise InputError("Name a mind: league pit run --mind model:NAME")
    prepare_database()
    played, rounds = count(1), size * sum(rounds for _, rounds in GAMES.values())
    with progress_bar("In the pit") as progress:
        try:
            run = runs.sit(entrant_for(mind), size, seed, lambda: progress(next(played), rounds))
        except CannotPlayError as error:
            raise InputError(f"{error} The same command will carry on from here.") from None
    return {"mind": run.name, "version": run.version, "page": run.get_absolute_url(), **(run.report or {})}


def decks(text: str) -> int | None:
    if text.lower() not in ("infinite", *"12345678"):
        raise ArgumentTypeError("must be from 1 to 8, or infinite")
    return int(text) if text.isdigit() else None
