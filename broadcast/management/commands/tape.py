import math
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec

from broadcast.tape import cards, jobs, orders, terminal
from broadcast.tape.cuts import cut
from broadcast.tape.edit import EditList, read_edit
from broadcast.tape.events import PARTS
from broadcast.tape.hands import hand_of, hands_of, name_of
from broadcast.tape.highlights import best_first
from broadcast.tape.looks import LOOKS, QUALITIES
from broadcast.tape.models import Video
from broadcast.tape.render import check_programs, render
from engine.errors import InputError
from engine.files import read_text
from house.seasons.models import Season
from house.tournaments.models import Tournament
from league.terminal.command import LeagueCommand, find_game, jobs_of, progress_bar, within

VERBS = {
    "episode": "cut a game into an episode",
    "event": "cut one of a tournament's four episodes",
    "short": "cut a game's best showdown, or the one named, into a vertical short",
    "clip": "cut any hand into a clip",
    "promo": "cut a season's promo, on the stage",
    "render": "render an edit list that --out FILE.json wrote",
    "card": "draw a decision's share card",
    "highlights": "list a game's showdowns, scored and classed",
    "queue": "list the videos that the site has made or will make",
    "work": "make the videos in the queue, as the site's workers do",
}


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        job = jobs_of(parser)
        of = {verb: job(verb, summary) for verb, summary in VERBS.items()}
        for verb in ("episode", "short", "clip", "card", "highlights"):
            of[verb].add_argument("game", help="its id, or `last`")
        for verb in ("short", "clip", "card"):
            of[verb].add_argument("hand", type=within(1, 10**9), nargs="?" if verb == "short" else None)
        view = of["episode"].add_mutually_exclusive_group()
        view.add_argument("--seat", type=within(1, 10), help="from this seat's chair alone")
        view.add_argument("--vera", action="store_true", help="Vera's cut, which grades the play")
        of["event"].add_argument("event", help="the tournament's id, or `last`")
        of["event"].add_argument("part", choices=PARTS)
        of["promo"].add_argument("season", type=within(1, 10**9))
        of["render"].add_argument("file", type=Path)
        of["card"].add_argument("step", type=within(0, 10**4), help="as in the address of the hand's page")
        of["card"].add_argument("--out", type=Path, required=True, metavar="FILE.jpg")
        for verb in ("episode", "event", "short", "clip", "promo", "render"):
            self.add_video_arguments(of[verb], verb)

    def add_video_arguments(self, parser: ArgumentParser, verb: str) -> None:
        out = "an .mp4, or a .json for the edit list alone" + " (default: queue it for the site)" * (verb != "render")
        parser.add_argument("--out", type=Path, metavar="FILE", required=verb == "render", help=out)
        parser.add_argument("--look", choices=LOOKS, default="stage" if verb == "promo" else "flat")
        parser.add_argument("--quality", choices=QUALITIES, default="standard", help="high is 1080p; the others, 720p")
        parser.add_argument("--max-seconds", type=within(1, 10**6, float), metavar="N", help="only its opening")
        parser.add_argument("--rerun", action="store_true", help="also write a rerun master")
        if verb in ("episode", "event", "clip"):
            parser.add_argument("--shape", choices=["wide", "vertical"], default="wide")

    def run(self, job: str, **options: Any) -> Any:
        self.verb, self.began = job, time.monotonic()
        return getattr(self, job if hasattr(self, job) else "video")(**options)

    def video(self, out: Path | None, max_seconds: float | None, rerun: bool, **options: Any) -> dict[str, Any]:
        if out is None:
            if max_seconds:
                raise InputError("--max-seconds needs --out: the site's videos are whole.")
            cut(wanted := self.wanted(**options), voiced=False)  # What cannot be cut is refused now.
            video = orders.order(wanted, again=True)
            return {"video": video.id, "state": video.state}
        _check(out, ".mp4", ".json")
        if out.suffix.lower() == ".mp4":
            check_programs()
        edit = self.edit_list(1000 * max_seconds if max_seconds else math.inf, **options)
        if out.suffix.lower() == ".json":
            out.write_bytes(msgspec.json.encode(edit))
            files = {"edit": out}
        else:
            beside = ["captions", "chapters", "thumbnail", *["rerun"] * rerun]
            with progress_bar("Segments") as progress:
                files = render(edit, options["look"], out, options["quality"], beside, progress)
        made = {"title": edit.title, "seconds": edit.ms / 1000, "wall_s": round(time.monotonic() - self.began, 2)}
        return made | {"files": {part: str(path) for part, path in files.items()}}

    def edit_list(self, most_ms: float, **options: Any) -> EditList:
        edit = read_edit(read_text(options["file"], 200)) if "file" in options else cut(self.wanted(**options), most_ms)
        edit.stop_by(int(min(most_ms, edit.ms)))
        return edit

    def wanted(self, look: str, quality: str, shape: str = "wide", **options: Any) -> Video:
        video = Video(
            kind=self.verb, cut=self.verb, look=look, quality=quality, shape=shape, number=options.get("hand")
        )
        video.game = find_game(options["game"]) if "game" in options else None
        if self.verb == "event":
            video.kind, video.cut, video.tournament = "episode", options["part"], _find_event(options["event"])
        elif self.verb == "promo":
            if not Season.objects.filter(number=options["season"]).exists():
                raise InputError(f"There is no season {options['season']}.")
            video.number = options["season"]
        elif self.verb == "short" and video.game:
            video.shape = "vertical"
            video.number = video.number or next((one.hand for one in best_first(hands_of(video.game))), None)
            if not video.number:
                raise InputError(f"{video.game} had no showdown.")
        elif options.get("seat") or options.get("vera"):
            video.cut, video.number = "seat" if options["seat"] else "vera", options["seat"]
        if look == "stage" and video.shape == "vertical":
            raise InputError("The stage is wide. A vertical video is always flat.")
        return video

    def card(self, game: str, hand: int, step: int, out: Path, **_: Any) -> dict[str, Any]:
        _check(out, ".jpg", ".jpeg")
        source = find_game(game)
        edit = cards.card_of(hand_of(source, hand), step, name_of(source))
        out.write_bytes(cards.draw(edit).read_bytes())
        return {"title": edit.title, "files": {"card": str(out)}}

    def highlights(self, game: str, **_: Any) -> list[dict[str, Any]]:
        hands = hands_of(find_game(game))
        names = [player.name for player in hands[0].players]
        return [
            msgspec.to_builtins(one)
            | {"winner": names[one.winner], "loser": names[one.loser], "short": one.earns_short}
            for one in best_first(hands)
        ]

    def queue(self, **_: Any) -> Any:
        fields = "id", "state", "held", "kind", "cut", "look", "shape", "seconds", "title", "error"
        return [*Video.objects.exclude(kind="clip").values(*fields)[:50]]

    def work(self, **_: Any) -> dict[str, Any]:
        check_programs()
        return {"made": jobs.work()}

    def show(self, result: Any) -> None:
        terminal.show(self.verb, result)


def _check(out: Path, *suffixes: str) -> None:
    if out.suffix.lower() not in suffixes:
        raise InputError(f"--out must end in {' or '.join(suffixes)}.")


def _find_event(name: str) -> Tournament:
    if event := (Tournament.objects.all() if name == "last" else Tournament.objects.filter(id=name)).last():
        return event
    raise InputError(f"There is no tournament {name!r}.")
