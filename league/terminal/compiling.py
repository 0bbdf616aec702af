"""A first run compiles everything, so that no later command waits. It says so, or it would look stuck."""

import re
import shutil
import sys
import time
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.files import locks

from engine.compiled import CACHE, fingerprint
from engine.errors import InputError

KEPT_S = 30 * 24 * 3600


def compile_once() -> None:
    # Finding numba's file is much quicker than asking its version.
    installed = Path(getattr(find_spec("numba"), "origin", "")).stat().st_mtime
    build = f"{fingerprint('league.server.kernels')} {sys.version} {installed}"
    done = CACHE / f"{sha256(build.encode()).hexdigest()[:16]}.done"
    if done.exists():
        return
    try:
        CACHE.mkdir(parents=True, exist_ok=True)
        lock = (CACHE / "compile.lock").open("w")
    except OSError as error:
        cause = f"Compiled code cannot be kept in {CACHE}: {error.strerror}."
        raise InputError(f"{cause} Set NUMBA_CACHE_DIR to another folder.") from None
    with lock:
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            print("Waiting for another command to finish compiling.", file=sys.stderr)
            locks.lock(lock, locks.LOCK_EX)
        if not done.exists():
            _clear_out()
            _compile()
            done.touch()


def _clear_out() -> None:
    """Each build leaves many megabytes. Whatever old code this one shares is about to be compiled again."""
    for path in CACHE.iterdir():
        if re.fullmatch(r"[0-9a-f]{16}(\.done)?", path.name) and path.stat().st_mtime < time.time() - KEPT_S:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink()


def _compile() -> None:
    from numba.core import event

    from league.server.kernels import load_all

    modules: set[str] = set()

    class Announcer(event.Listener):  # type: ignore[misc]
        def on_start(self, compiling: Any) -> None:
            module = compiling.data["dispatcher"].py_func.__module__
            if module.startswith(("engine.", "solver.")) and module not in modules:
                if not modules:
                    print("Compiling for this machine. It happens once, and takes a minute or so.", file=sys.stderr)
                modules.add(module)
                print(f"  {len(modules):2}. {module}", file=sys.stderr, flush=True)

        def on_end(self, compiling: Any) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        load_all()
