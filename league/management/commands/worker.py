import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from engine.errors import InputError
from league.celery import QUEUES, app
from league.server import kernels
from league.server.background import WORKER_THREADS, keep_pauses_short
from league.terminal.command import LeagueCommand, within


class Command(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queues", nargs="+", choices=QUEUES, default=QUEUES)
        parser.add_argument("--threads", type=within(1, 256), default=WORKER_THREADS)
        parser.add_argument("--beat", action="store_true", help="also run the schedule; one worker should")

    def run(self, queues: list[str], threads: int, beat: bool, **_: Any) -> None:
        if not settings.CLUSTER:
            raise InputError("A separate worker needs DATABASE_URL and REDIS_URL. `league up` has its own.")
        kernels.load_table()
        kernels.load_solver()
        keep_pauses_short()
        options = [f"--queues={','.join(queues)}", "--pool=threads", f"--concurrency={threads}"]
        schedule = ["--beat", f"--schedule={settings.LEAGUE_HOME / 'beat'}"] * beat
        # Workers need no news of one another, and Celery's gossip fails when Redis restarts.
        alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
        app.worker_main(["worker", f"--hostname={'-'.join(queues)}.{os.getpid()}@%h", *alone, *options, *schedule])
