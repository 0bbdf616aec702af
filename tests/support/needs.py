"""What some tests need from outside the project. Without it they skip, and say why."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def program(*names):
    debian = ":".join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)))
    found = (shutil.which(name, path=debian or None) or shutil.which(name) for name in names)
    return next(filter(None, found), None) or pytest.skip(f"{names[0]} is not installed")


def shared(name):
    """Reference data kept beside the checkout, some of it other people's."""
    path = ROOT.parent / "shared" / "oracles" / name
    return path if path.exists() else pytest.skip(f"the reference data {name} is not beside the checkout")
