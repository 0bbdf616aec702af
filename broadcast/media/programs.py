"""The outside programs that make pictures and sound."""

import shutil
import subprocess
from pathlib import Path

from engine.errors import InputError
from league import environment as env

ALSO_CALLED = {
    "chromium": ["chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
    "obs": ["/Applications/OBS.app/Contents/MacOS/OBS"],
}


class MediaError(InputError):
    """A program is missing or has failed. The message says which, and is safe to show."""


def find(name: str) -> str:
    setting = f"LEAGUE_{name.upper().replace('-', '_')}"
    candidates = [env.text(setting)] if env.text(setting) else [name, *ALSO_CALLED.get(name, [])]
    if path := next(filter(None, map(shutil.which, candidates)), None):
        return path
    raise MediaError(f"{candidates[0]} was not found. Install {name}, or give its path in {setting}.")


def ffmpeg(*arguments: str | Path, feed: bytes | None = None) -> bytes:
    """Run ffmpeg to its end, and return what it wrote to standard output."""
    command = [find("ffmpeg"), "-hide_banner", "-loglevel", "error", "-y", *arguments]
    done = subprocess.run(command, input=feed or b"", capture_output=True)
    if done.returncode:
        last_words = " ".join(done.stderr.decode(errors="replace").splitlines()[-3:])
        raise MediaError(f"ffmpeg failed: {last_words or f'it ended with status {done.returncode}'}")
    return done.stdout
