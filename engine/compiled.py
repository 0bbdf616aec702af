"""The one way functions are compiled. numba takes longer to load than most commands run, so it waits for a call."""

import hashlib
import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

ROOT = Path(__file__).parent.parent
CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("agent-poker-league") / "kernels")
OWN_IMPORT = re.compile(r"^ *from ((?:engine|solver)[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


class Deferred:
    """Stands in for something of numba's, which is made when Python first calls it or a kernel is compiled with it."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self.make = make
        self.made: Any = None

    def __call__(self, *arguments: Any) -> Any:
        return (self.made or self.real())(*arguments)

    def real(self) -> Any:
        # Two threads may each make one, which is harmless. A lock here could deadlock with numba's own.
        if self.made is None:
            made = self.make()
            self.made = made.real() if isinstance(made, Deferred) else made
        return self.made

    @property
    def _numba_type_(self) -> Any:
        from engine import jit

        return jit.type_of(self.real())


def deferred(make: Callable[[], Function]) -> Function:
    """The function that `make` returns, for one that is costly to set up."""
    return cast(Function, Deferred(make))


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing. It releases the GIL and counts no references."""
    return _compile(function, forceinline=False)


def inlined(function: Function) -> Function:
    """A kernel small and hot enough to be copied into its callers."""
    return _compile(function, forceinline=True)


def _compile(function: Function, forceinline: bool) -> Function:
    sources = fingerprint(function.__module__)  # Now, since the files may have changed by the first call.

    def make() -> Any:
        from engine import jit

        return jit.dispatcher(function, CACHE / sources, forceinline)

    return cast(Function, Deferred(make))


@cache
def fingerprint(module: str) -> str:
    """Of a module and all that it imports from the engine and the solver. numba would notice only its own file."""
    digests, waiting = {}, [module]
    while waiting:
        if (name := waiting.pop()) not in digests:
            digests[name], imported = _source(name)
            waiting += imported
    return hashlib.sha256(b"".join(digests[name] for name in sorted(digests))).hexdigest()[:16]


@cache
def _source(module: str) -> tuple[bytes, list[str]]:
    path = ROOT / f"{module.replace('.', '/')}.py"
    if module == "engine.errors" or not path.exists():  # Nearly everything imports it, and kernels raise nothing.
        return b"", []
    source, imported = path.read_text(encoding="utf-8"), []
    for package, names in OWN_IMPORT.findall(source):
        is_folder = (ROOT / package.replace(".", "/")).is_dir()
        imported += [f"{package}.{name}" for name in re.findall(r"\w+", names)] if is_folder else [package]
    return hashlib.sha256(source.encode()).digest(), imported
