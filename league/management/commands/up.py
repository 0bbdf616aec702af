import os
import socket
from argparse import ArgumentParser
from typing import IO, Any

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.files import locks

from engine.errors import InputError
from league.accounts.entry import entry_path, nobody_has_entered
from league.games import show
from league.games.models import Game
from league.minds.lineup import lineup
from league.server import address, background, files, kernels
from league.server.patient import PatientServer
from league.server.relay import Relay
from league.terminal.command import LeagueCommand, asides, within

ARRIVING_AT_ONCE, ARRIVAL_S = 4096, 20  # After a restart, every viewer does.


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=within(1, 65535), default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; see LEAGUE_HOSTS")
        parser.add_argument("--no-show", action="store_true", help="start no new game")
        parser.add_argument("--no-worker", action="store_true", help="in a cluster, leave games to `league worker`")

    def run(self, host: str, port: int, no_show: bool, no_worker: bool, **_: Any) -> None:
        if no_worker and not settings.CLUSTER:
            raise InputError("--no-worker needs a cluster: the embedded league has no other worker.")
        lineup()  # A bad setting is refused before anything starts.
        self.sole_server = None if settings.CLUSTER else claim_home()
        try:
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
            raise InputError(f"Cannot listen on {host}:{port}: {cause}. Choose another with --port.") from None
        kernels.load_table()
        kernels.load_solver()

        if not settings.CLUSTER:
            Game.objects.open().filter(hosted=True).update(leased_until=None)  # Their holder was the last server.
            background.repeat(Relay().poll, every_s=0.025)
            if no_show:
                Game.objects.filter(encore=True).update(encore=False)
        game = None if no_show else show.open_the_night()
        if not no_worker:
            background.start_worker()
            background.repeat(show.sweep, every_s=1)
        site = f"http://{'127.0.0.1' if host in ('0.0.0.0', '::', '::1') else host}:{port}"
        address.remember(site)
        self.serve(host, port, site, banner(settings.LEAGUE_URL or site, game))

    def serve(self, host: str, port: int, site: str, greeting: str) -> None:
        from league.asgi import application

        def ready() -> None:
            asides.print(greeting, soft_wrap=True)
            background.opened.send(Command, site=site)

        endpoints = build_endpoint_description_strings(host=host, port=port)
        endpoints = [f"{endpoint}:backlog={ARRIVING_AT_ONCE}" for endpoint in endpoints]
        files.allow_many_open()
        background.keep_pauses_short()
        caller = "X-Forwarded-For" if settings.LEAGUE_URL else None
        PatientServer(
            application,
            endpoints,
            ready_callable=ready,
            verbosity=0,
            websocket_handshake_timeout=ARRIVAL_S,
            proxy_forwarded_address_header=caller,
        ).run()
        background.closing.send_robust(Command)
        # A turn may be waiting on a model. Leaving it is safe, because the next start resumes from the log.
        os._exit(0)


def claim_home() -> IO[str]:
    lock = (settings.LEAGUE_HOME / "server.lock").open("w")
    if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
        raise InputError(
            f"A league is already running from {settings.LEAGUE_HOME}. Stop it, or set another LEAGUE_HOME."
        )
    return lock


def banner(site: str, game: Game | None) -> str:
    lines = ["", "Agent Poker League", f"  Watch    {site}/", f"  Overlay  {site}/overlay/"]
    if nobody_has_entered():
        lines.append(f"  Admin    {site}{entry_path()}  (works once)")
    if game:
        lines += ["", f"{game} {f'resumes at hand {game.hand_number}' if game.hand_number else 'is starting'}:"]
        lines += [f"  {seat.name:16} {seat.label}" for seat in game.seats.all()]
        lines += ["`league start` replaces it with a new game."] * bool(game.hand_number and not game.occasion)
    if settings.LEAGUE_SCHOOL == "models" and any("model" in entrant.recipe for entrant in lineup()):
        lines += ["", "After a game the School calls its models too. LEAGUE_SCHOOL=templates stops that."]
    return "\n".join([*lines, "", "Ctrl-C stops the server; a game in progress resumes at the next start."])
