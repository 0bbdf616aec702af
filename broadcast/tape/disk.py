"""Files appear whole or not at all, and the folders that hold them stay within bounds."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from broadcast.booth.voices import prune
from broadcast.media.programs import MediaError

FULL = os.strerror(errno.ENOSPC)
CACHES = {"segments": 2 * 10**9, "cards": 10**8}
ABANDONED_S = 6 * 3600


def folder(name: str) -> Path:
    path = Path(settings.LEAGUE_MEDIA, name)
    path.mkdir(parents=True, exist_ok=True)
    return path


def free_bytes() -> int:
    return shutil.disk_usage(folder("")).free


@contextmanager
def workbench(beside: Path | None = None) -> Iterator[Path]:
    """A folder to work in, which goes afterwards. A file moves from it into `beside` in one step."""
    place = (beside or folder("work")).resolve()  # ffmpeg could take a relative path for an option or a protocol.
    try:
        with TemporaryDirectory(prefix=".tape-", dir=place) as bench:
            yield Path(bench)
    except (OSError, MediaError) as error:
        if FULL not in str(error):
            raise
        raise MediaError("The disk is full, so no video was written. Make room, and it will carry on.") from None


def is_cached(path: Path) -> bool:
    """Asking counts as a use, so the file will be among the last to be pruned."""
    with suppress(FileNotFoundError):
        os.utime(path)
        return True
    return False


def prune_caches() -> None:
    for name, most_bytes in CACHES.items():
        prune(folder(name), most_bytes)
    for bench in folder("work").iterdir():  # A killed render leaves its own behind.
        with suppress(FileNotFoundError):
            if bench.stat().st_mtime < time.time() - ABANDONED_S:
                shutil.rmtree(bench, ignore_errors=True)
