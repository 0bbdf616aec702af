"""Spectators and tables on loopback: python -m benchmarks.crowd [--spectators 1000] [--tables 1] [--cluster]

It starts a league of its own, seats the spectators all at once, and plays each table to its end at a show's pace.
An action is timed from the moment it is logged, just before its commit, until each spectator has read its frame.
The first table is featured and watched from the home page; the others are watched from their own pages.
"""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import quantiles

import django
import psutil

from benchmarks.spectators import Spectator, refresh
from league.server.files import allow_many_open
from tests.support.faults import deployed
from tests.support.model_server import CALL, ModelServer, Stream
from tests.support.processes import League

QUIET = {"LEAGUE_HOUSE": "0", "LEAGUE_SCHOOL": "off", "LEAGUE_TAPE": "off", "LEAGUE_ENV_FILE": os.devnull}
WORDS = 10  # The model thinks aloud, in this many pieces.

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("--spectators", type=int, default=1000, help="shared out among the tables")
parser.add_argument("--stalled", type=int, default=10, help="further viewers, who stop reading")
parser.add_argument("--tables", type=int, default=1)
parser.add_argument("--seat", nargs="+", default=["machine"] * 6, help="model:m is a model on loopback that calls")
parser.add_argument("--think", type=float, default=3, help="seconds that the model takes")
parser.add_argument("--hands", type=int, default=3)
parser.add_argument("--pace", type=float, default=1)
parser.add_argument("--overlay", action="store_true", help="watch through the overlay's socket")
parser.add_argument("--no-pages", action="store_true", help="leave out the page that each fetches after a hand")
parser.add_argument("--cluster", action="store_true", help="run deploy/cluster, and watch one of its web processes")
parser.add_argument("--port", type=int, default=8210)
parser.add_argument("--give-up", type=float, default=300, help="after this many seconds of play")
options = parser.parse_args()


def spread(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return "too few to time"
    cuts = quantiles([1000 * one for one in seconds], n=100, method="inclusive")
    return f"median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms, of {len(seconds):,}"


def cpu_s(*processes: psutil.Process) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


class Run:
    """Django's imports wait until the league is up, because its settings name the database."""

    def __init__(self, web: psutil.Process, league: psutil.Process) -> None:
        from league.games.models import Game

        self.web, self.league, self.games = web, league, Game.objects.all()
        self.ids, self.late_s, self.most_bytes = self.open_tables(), list[float](), 0
        self.pages: list[asyncio.Task[float | None]] = []

    def open_tables(self) -> list[str]:
        from django.db import transaction

        from engine.rules.structure import cash
        from league.games.models import NEVER
        from league.games.table import open_game
        from league.minds.lineup import entrant_for

        entrants, structure = list(map(entrant_for, options.seat)), cash(options.hands)
        with transaction.atomic():
            ids = [open_game(entrants, structure, str(n), True, options.pace).id for n in range(options.tables)]
            self.games.update(due_at=NEVER)
            self.games.filter(id=ids[0]).update(featured=True)
        return ids

    async def arrive(self, number: int) -> Spectator:
        game = self.ids[number % len(self.ids)]
        socket, page = ("/ws/featured/", "/") if game == self.ids[0] else (f"/ws/games/{game}/", f"/games/{game}/")

        def on_deal() -> None:
            if not options.no_pages and not options.overlay:
                self.pages.append(asyncio.create_task(refresh(options.port, page)))

        spectator = Spectator(game, f"/ws/overlay/table/{game}/" if options.overlay else socket, on_deal)
        await asyncio.get_running_loop().create_connection(lambda: spectator, "127.0.0.1", options.port)
        await spectator.seated.wait()
        return spectator

    def play(self) -> None:
        from django.utils import timezone

        give_up_at = time.monotonic() + options.give_up
        self.games.update(due_at=timezone.now())
        while time.monotonic() < give_up_at:
            time.sleep(0.5)
            self.most_bytes = max(self.most_bytes, self.web.memory_info().rss)
            now, playing = timezone.now(), list(self.games.open().values_list("due_at", "leased_until", "hand_number"))
            if not playing:
                return
            self.late_s += [
                0 if lease else max(0, (now - due).total_seconds()) for due, lease, dealt in playing if dealt
            ]

    async def watch(self) -> list[Spectator]:
        started, idle_bytes = time.monotonic(), self.web.memory_info().rss
        crowd = await asyncio.gather(*map(self.arrive, range(options.spectators + options.stalled)))
        if refused := sum(not one.messages for one in crowd):
            sys.exit(f"{refused:,} of {len(crowd):,} viewers were turned away.")
        print(f"{len(crowd):,} viewers arrived at once, and all had the table in {time.monotonic() - started:.1f} s")
        print(f"web memory: {idle_bytes >> 20} MB empty, {self.web.memory_info().rss >> 20} MB with them")
        for viewer in crowd[options.spectators :]:
            viewer.stall()
        crowd, everything = crowd[: options.spectators], [self.league, *self.league.children(recursive=True)]
        started, web_s, league_s = time.monotonic(), cpu_s(self.web), cpu_s(*everything)
        await asyncio.to_thread(self.play)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(one.done.wait() for one in crowd), *self.pages), 20)
        took_s, web_s, league_s = time.monotonic() - started, cpu_s(self.web) - web_s, cpu_s(*everything) - league_s
        print(f"{took_s:.0f} s of play: {league_s:.1f} CPU-s in all, {web_s:.1f} of them in the web process")
        if messages := sum(one.messages for one in crowd):
            print(f"web CPU, whatever it went on: {1e6 * web_s / messages:.0f} µs for each of {messages:,} messages")
        print(f"web memory at most: {self.most_bytes >> 20} MB")
        return crowd

    def judge(self, crowd: list[Spectator]) -> bool:
        from engine.log.audience import SHOW
        from engine.log.verify import verify
        from league.games.exports import export
        from league.games.models import Event, Seat

        acted_at = {game: {} for game in self.ids}
        for game, seq, at in Event.objects.filter(type="acted").values_list("game", "seq", "at"):
            acted_at[game][seq] = at.timestamp()
        delays = [at - acted_at[one.game][seq] for one in crowd for seq, at in one.saw_at.items()]
        missed = sum(len(acted_at[one.game]) for one in crowd) - len(delays)
        print(f"action to spectator: {spread(delays)}; {missed:,} missed")
        pages = [took_s for page in self.pages if not page.cancelled() and (took_s := page.result())]
        print(f"page after a hand: {spread(pages)}; {len(self.pages) - len(pages):,} failed")
        print(f"how overdue a table is, sampled twice a second: {spread(self.late_s)}")
        verified = [verify(export(game, "jsonl", SHOW), False) for game in self.games.exclude(closed_at=None)]
        fallbacks = sum(Seat.objects.values_list("fallbacks", flat=True))
        actions = sum(report.actions for report in verified)
        print(
            f"{len(verified)} of {len(self.ids)} games finished and verify: {actions:,} actions, {fallbacks} fallbacks"
        )
        return len(verified) == len(self.ids) and not fallbacks and not missed and len(pages) == len(self.pages)


def main(stack: ExitStack) -> bool:
    allow_many_open()
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "LEAGUE_", "DATABASE_URL", "REDIS_URL"))]:
        del os.environ[name]
    model = stack.enter_context(ModelServer())
    model.script(Stream([*[{"reasoning": "Let me see. "}, options.think / WORDS] * WORDS, {"content": CALL}]))
    league = stack.enter_context(League(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
    league.port, league.url = options.port, f"http://127.0.0.1:{options.port}"
    league.env |= QUIET | model.env
    if options.cluster:
        web = int((stack.enter_context(deployed(league)).data / f"web-{league.port}.pid").read_text())
    else:
        web = league.up("--no-show").pid
    os.environ.update(league.env)
    django.setup()
    run = Run(psutil.Process(web), psutil.Process(league.processes[0].pid))
    return run.judge(asyncio.run(run.watch()))


with ExitStack() as running:
    sys.exit(0 if main(running) else "The league did not hold up.")
