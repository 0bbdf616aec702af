"""A solved table as one file: NumPy's .npz, holding the tree it was solved on and the rounded frequencies."""

import zipfile
import zlib
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from solver.preflop.solve import Solution
from solver.preflop.tree import Tree

TABLE_VERSION = 1


class UnreadableTableError(ValueError):
    pass


def save(solution: Solution, path: Path) -> None:
    arrays = {"version": TABLE_VERSION, **solution._asdict(), **solution.tree._asdict()}
    del arrays["tree"]
    path.parent.mkdir(parents=True, exist_ok=True)
    # Another process may be reading the table, or solving the same one.
    with NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        np.savez_compressed(file, **arrays)
    Path(file.name).chmod(0o644)
    Path(file.name).replace(path)


def load(path: Path) -> Solution:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            arrays = dict(stored)
    except (EOFError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise UnreadableTableError(f"{path} is damaged: {error}") from None
    if arrays.get("version") != TABLE_VERSION:
        raise UnreadableTableError(f"{path} is not a preflop table of version {TABLE_VERSION}.")
    tree = Tree(*(arrays[field] for field in Tree._fields))
    return Solution(tree, arrays["levels"], float(arrays["gain_bb"]), int(arrays["iterations"]))
