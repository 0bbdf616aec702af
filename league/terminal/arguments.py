"""What every command checks of its arguments, before any work is done."""

import os
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.files import at_home


def checked(options: dict[str, Any]) -> dict[str, Any]:
    for name in ("seed", "resume"):
        if options.get(name) == "":  # An unset shell variable would deal from a known seed, or start a new game.
            raise InputError(f"--{name} is empty.")
    return options | {"out": _writable(options["out"])} if options.get("out") else options


def _writable(given: Path) -> Path:
    out = at_home(given)
    if out.is_dir():
        raise InputError(f"{out} is a folder. Give --out a file's name.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder {out.parent}.")
    if not os.access(out if out.exists() else out.parent, os.W_OK):
        raise InputError(f"You may not write to {out}.")
    return out
