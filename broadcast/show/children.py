"""The programs that a show runs. Each hangs on a pipe from this process, so none outlives it."""

import os
import re
import subprocess
import sys
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, cast

import psutil

from broadcast.media.programs import find

SECRET = re.compile("KEY|TOKEN|SECRET|PASSWORD|STREAM_URL|DATABASE_URL|REDIS_URL")


def ffmpeg(*arguments: str) -> list[str]:
    return [find("ffmpeg"), "-hide_banner", "-loglevel", "error", "-nostdin", *arguments]


def python(module: str, *arguments: object) -> list[str]:
    """Run one of our modules' `main`, from this same copy of the league."""
    code = f"import sys; sys.path.insert(0, sys.argv.pop(1)); from {module} import main; main()"
    return [sys.executable, "-P", "-c", code, str(Path(__file__).parents[2]), *map(str, arguments)]


def without_secrets() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not SECRET.search(name)}


class Child:
    def __init__(self, command: Sequence[str], pass_fds: Sequence[int] = ()) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, bufsize=1 << 16, stdin=pipe, stdout=pipe, stderr=pipe, env=without_secrets(), pass_fds=pass_fds
        )
        self.input, self.output = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        self._said: deque[str] = deque(maxlen=3)
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        with cast(IO[bytes], self.process.stderr) as complaints:
            self._said.extend(line.decode(errors="replace").strip() for line in complaints)

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def last_words(self) -> list[str]:
        if not self.running:
            self._listener.join(1)
        return [re.sub(r"\[\w+ @ \w+\] ", "", line) for line in self._said.copy() if line]

    def wait_until_listening(self) -> None:
        """Without calling it: ffmpeg takes the first caller for its stream."""
        with suppress(psutil.Error):
            process = psutil.Process(self.process.pid)
            while self.running and not any(one.status == psutil.CONN_LISTEN for one in process.net_connections("tcp")):
                time.sleep(0.05)

    def end(self, grace_s: float = 0) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(grace_s)
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.input.close()
