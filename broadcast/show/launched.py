"""Programs that the show machine starts and that may outlast it: OBS, and a server. A later process can end them."""

import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil
from django.conf import settings

GRACE_S = 30


def folder() -> Path:
    (path := settings.LEAGUE_HOME / "show").mkdir(mode=0o700, exist_ok=True)
    return path


def launch(name: str, command: Sequence[str], env: Mapping[str, str]) -> subprocess.Popen[bytes]:
    with (folder() / f"{name}.log").open("w") as log:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=env, start_new_session=True
        )
    (folder() / f"{name}.pid").write_text(_identity(psutil.Process(process.pid)))
    return process


def last_words(name: str) -> str:
    return " ".join((folder() / f"{name}.log").read_text(errors="replace").strip().splitlines()[-1:])


def running(name: str) -> psutil.Process | None:
    with suppress(OSError, ValueError, psutil.Error):
        noted = (folder() / f"{name}.pid").read_text()
        process = psutil.Process(int(noted.partition(" ")[0]))
        if _identity(process) == noted and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None


def end(name: str) -> bool:
    """Returns whether it was running."""
    if process := running(name):
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            if psutil.wait_procs([process], GRACE_S)[1]:
                process.kill()
    (folder() / f"{name}.pid").unlink(missing_ok=True)
    return process is not None


def _identity(process: psutil.Process) -> str:
    """An id alone is given out again. Counted from boot, the start time stands when the clock is set."""
    return f"{process.pid} {process.create_time() - psutil.boot_time():.2f}"
