from argparse import ArgumentParser
from itertools import chain
from typing import Any

from broadcast.chat import polls
from broadcast.overlay import studio
from engine.errors import InputError
from house.models import Contestant, Resident
from league.games import show
from league.games.models import Game, Seat
from league.minds.cast import cast
from league.terminal.command import LeagueCommand, console, within


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("scene", nargs="?", choices=studio.SCENES, help="cut to this scene")
        add("--seconds", type=within(1, 86_400, float), help="how long the scene or the poll lasts")
        add("--title", default="", help="the show's name, on the slates")
        add("--hand", type=within(1, 10**9), help="the featured game's hand to replay (default: a big recent one)")
        add("--mute", metavar="NAME", help="keep this player's words off the air")
        add("--unmute", metavar="NAME")
        add("--booth", choices=["on", "off"])
        add("--say", metavar="TEXT", help="have the booth read this")
        add("--poll", nargs="*", metavar="TEXT", help="a question and its options; alone, it asks who wins")
        add("--close-poll", action="store_true")

    def run(self, scene: str | None, seconds: float | None, poll: list[str] | None, **given: Any) -> dict[str, Any]:
        if given["title"] and scene in (None, "replay"):
            raise InputError("--title goes with a scene: `league studio starting --title NAME`.")
        if given["hand"] and scene != "replay":
            raise InputError("--hand goes with a replay: `league studio replay --hand N`.")
        if scene == "replay":
            replay(featured(), given["hand"])
        elif scene:
            studio.cut_to(scene, seconds, given["title"])
        for option in ("mute", "unmute"):
            if given[option]:
                studio.mute(as_seated(given[option]), option == "mute")
        if given["booth"]:
            studio.mute_booth(given["booth"] == "off")
        if given["say"]:
            studio.announce(given["say"], "From the studio")
        if given["close_poll"]:
            polls.close_poll()
        if poll:
            polls.open_poll(poll[0], poll[1:], seconds or 60)
        elif poll is not None:
            polls.who_wins(featured(), seconds or 60)
        now = studio.current()
        return {"scene": now.showing, "muted": sorted(now.muted), "booth": not now.booth_muted, "poll": polls.showing()}

    def show(self, result: dict[str, Any]) -> None:
        console.print(f"Scene  {studio.SCENES[result['scene']]}\nBooth  {'on' if result['booth'] else 'off'}")
        console.print(f"Muted  {', '.join(result['muted']) or 'nobody'}")
        if poll := result["poll"]:
            counts = ", ".join(f"{option} {count:,}" for option, count in zip(poll.options, poll.counts, strict=True))
            console.print(f"Poll   {poll.question} {counts}")


def featured() -> Game:
    if game := show.featured():
        return game
    raise InputError("No game is featured. `league start` starts one.")


def as_seated(typed: str) -> str:
    """A mute goes by the exact name, and one that matched nobody would leave the player on the air."""
    typed = typed.strip()
    kinds = Seat, Contestant, Resident
    seated = (kind.objects.filter(name__iexact=typed).values_list("name", flat=True) for kind in kinds)
    names = {*studio.current().muted, *(pro.name for pro in cast().values()), *chain(*seated)}
    if typed in names:
        return typed
    alike = sorted(name for name in names if name.casefold() == typed.casefold())
    if len(alike) != 1:
        raise InputError(f"No player is called {typed!r}. Use {' or '.join(alike) or 'the name on the site'}.")
    return alike[0]


def replay(game: Game, number: int | None) -> None:
    hand = game.hands.on_record().filter(number=number).first() if number else studio.big_hand(game)
    if hand is None:
        raise InputError(f"Hand {number} of {game} has not aired." if number else f"No hand of {game} has aired yet.")
    studio.replay(hand)
