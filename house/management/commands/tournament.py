import time
from argparse import ArgumentParser
from typing import Any

from rich.table import Table

from engine.errors import InputError
from engine.tapes.recorder import load_kernels
from engine.tournament.format import MOST_ENTRANTS
from house.tournaments.models import Tournament
from house.tournaments.opening import Staging, exhibition_field, for_the_site, open_tournament
from house.tournaments.running import call_off
from house.tournaments.terminal import play_out
from league.terminal.command import LeagueCommand, console, within

PLAYERS, BUY_IN, SHOWN = 100, 100, 10


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=within(2, MOST_ENTRANTS), help=f"with the pros (default: {PLAYERS})")
        parser.add_argument("--seed", help="deal from this seed, and mark the event so (default: a fresh secret one)")
        parser.add_argument("--charts-only", action="store_true", help="the pros play their charts too")
        parser.add_argument("--serve", action="store_true", help="the running site plays it, for an audience")
        parser.add_argument("--delay", type=within(0, 3600), metavar="SECONDS", help="how far its rail is behind")
        earlier = parser.add_mutually_exclusive_group()
        earlier.add_argument("--resume", metavar="ID", help="carry on with a tournament that was interrupted")
        earlier.add_argument("--call-off", metavar="ID", dest="off", help="end one early, with no result")

    def run(self, players: int | None, seed: str | None, charts_only: bool, serve: bool, **options: Any) -> Any:
        earlier = options["resume"] or options["off"]
        if earlier and (players or seed is not None or charts_only or serve):
            raise InputError("A tournament that has begun keeps its players, its seed and its minds.")
        if serve and seed is not None:
            raise InputError("Whoever chose a seed could know the cards, so the site plays only from a secret one.")
        if options["delay"] is not None and not serve:
            raise InputError("Only a tournament on the site has a rail to delay: add --serve.")
        load_kernels()
        started = time.process_time()
        if earlier:
            tournament = find(earlier)
        else:
            field, staging = (
                exhibition_field(players or PLAYERS),
                for_the_site(options["delay"]) if serve else Staging(),
            )
            name = f"An exhibition of {len(field):,}"
            tournament = open_tournament(name, field, BUY_IN * len(field), staging, charts_only, seed)
        if options["off"]:
            call_off(tournament.id)
            tournament.refresh_from_db()
        elif not serve:
            tournament = play_out(tournament, f"league tournament --resume {tournament.id}")
        return summary(tournament) | {"cpu_s": round(time.process_time() - started, 3)}

    def show(self, result: dict[str, Any]) -> None:
        name, page = result["tournament"], f"/champions/events/{result['tournament']}/"
        if "digest" not in result:
            state = "is called off" if result["called_off"] else "plays while `league up` is running"
            console.print(f"Tournament {name} {state}. It is at {page} on the site.")
            return
        title = f"Tournament {name}: {result['hands']:,} hands in {result['cpu_s']:.2f} CPU-seconds"
        table = Table("Place", "Player", "Mind", "Prize", title=title, title_justify="left", min_width=len(title))
        for number, one in enumerate(result["finishers"]):
            if number < SHOWN or one["origin"] == "pro":
                mind = "a chart" if one["mind"] == "chart" else one["label"]
                table.add_row(f"{one['place']:,}", one["name"], mind, f"{one['prize']:,}")
        console.print(table)
        console.print(f"Digest: {result['digest']}", soft_wrap=True)
        console.print(f"It is at {page} on the site, and `league export {name}` writes its log.")


def find(tournament_id: str) -> Tournament:
    tournament = Tournament.objects.filter(id=tournament_id).first()
    if tournament is None:
        raise InputError(f"There is no tournament {tournament_id!r}.")
    if tournament.season_id:
        raise InputError(f"{tournament} is part of a season, which `league season` runs.")
    return tournament


def summary(tournament: Tournament) -> dict[str, Any]:
    if not tournament.finished:
        return {"tournament": tournament.id, "called_off": tournament.called_off}
    placed = tournament.contestants.order_by("place", "number")
    finishers = list(placed.values("place", "name", "origin", "mind", "label", "prize"))
    return {
        "tournament": tournament.id,
        "hands": tournament.aired_hands,
        "rounds": tournament.aired_rounds,
        "finish_order": [one["name"] for one in finishers],
        "finishers": finishers,
        "digest": tournament.digest,
    }
