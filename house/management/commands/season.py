from argparse import ArgumentParser, ArgumentTypeError
from datetime import UTC, datetime
from typing import Any

from django.utils import timezone
from rich.table import Table

from engine.errors import InputError
from house.seasons import running
from house.seasons.models import Season
from house.seasons.standings import seats, standings
from house.tournaments import terminal
from house.tournaments.opening import Staging, for_the_site
from league.terminal import playing
from league.terminal.command import LeagueCommand, console, within

RESUME = "league season"


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--serve", action="store_true", help="the running site plays it, for an audience")
        parser.add_argument("--charts-only", action="store_true", help="the pros play their charts too")
        parser.add_argument("--players", type=within(6, 490), help=f"in each event (default: {running.ENTRANTS})")
        parser.add_argument("--delay", type=within(0, 3600), metavar="SECONDS", help="how far the rail is behind")
        parser.add_argument(
            "--air-at", type=moment, metavar="TIME", help="leave the final for the site to air then; UTC unless it says"
        )
        parser.add_argument("--call-off", action="store_true", help="end the open season, with no champion")

    def run(self, serve: bool, charts_only: bool, players: int | None, air_at: datetime | None, **options: Any) -> Any:
        season, site = running.current(), for_the_site(options["delay"])
        if options["delay"] is not None and not serve:
            raise InputError("Only a season on the site has a rail to delay: add --serve.")
        if options["call_off"]:
            if season is None:
                raise InputError("No season is open.")
            running.call_off(season.number)
            return summary(season.number)
        if season is None:
            season = running.open_season(site if serve else Staging(), charts_only, players or running.ENTRANTS, air_at)
        elif (charts_only and not season.charts_only) or players not in (None, season.entrants):
            raise InputError(f"{season} is open, and keeps the field and the minds that it began with.")
        elif season.hosted and options["delay"] not in (None, season.delay_s):
            raise InputError(f"{season} is on the site, and keeps its delay of {season.delay_s:g} seconds.")
        elif air_at:
            running.schedule_final(season.number, air_at)
        if not season.hosted and (serve or not play(season.number)):
            running.hand_to_the_site(season.number, site)
        return summary(season.number)

    def show(self, result: dict[str, Any]) -> None:
        if result["seats"]:
            table = Table("Event", "Seat at the final", "Place")
            for number, seat in enumerate(result["seats"], 1):
                table.add_row(str(number), seat["name"], str(seat["place"]))
            console.print(table)
        lines = {
            "closed": "{champion} is the champion of Season {season}, and is paid {prize:,} from the rake.",
            "called off": "Season {season} is called off.",
            "final sealed": "Season {season}'s final is sealed. `league up` airs it at {airs_at:%Y-%m-%d %H:%M} UTC.",
        }
        if result["on_cue"] and result["stage"] in ("under way", "final sealed", "final set") and not result["airs_at"]:
            lines = {result["stage"]: "Season {season} plays each event, and its final, when a show starts it."}
        console.print(
            lines.get(result["stage"], "Season {season} plays while `league up` is running.").format(**result)
        )
        console.print(f"It is at /champions/seasons/{result['season']}/ on the site.")


def moment(text: str) -> datetime:
    try:
        when = datetime.fromisoformat(text)
        when = when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ArgumentTypeError("must be like 2027-03-14T19:00, or 2027-03-14T19:00-05:00") from None
    if when <= (now := timezone.now()):  # The final would be dealt out at once, and that cannot be taken back.
        raise ArgumentTypeError(f"is past: that is {when:%Y-%m-%d %H:%M} UTC, and it is now {now:%Y-%m-%d %H:%M} UTC")
    return when


def play(number: int) -> bool:
    """Play the season here. Returns False, with the final set, if that has a time of its own to air at."""
    while (season := Season.objects.get(number=number)).is_open:
        if event := season.events.filter(closed_at=None).first():
            terminal.play_out(event, RESUME)
        elif season.game and not season.game.closed_at:
            playing.play_out([season.game], RESUME)
        elif not running.step(number):
            return False
    return True


def summary(number: int) -> dict[str, Any]:
    season = Season.objects.get(number=number)
    return {
        "season": number,
        "stage": season.stage,
        "events": list(season.events.values_list("id", flat=True)),
        "seats": [{"name": seat.name, "place": seat.place} for seat in seats(season)],
        "standings": [{"name": one.who.name, "points": one.points, "won": one.won} for one in standings(season)],
        "seal": season.seal,
        "airs_at": season.airs_at,
        "on_cue": season.on_cue,
        "final": season.game_id,
        "champion": season.champion and season.champion.name,
        "prize": season.prize,
    }
