"""The one way functions are compiled, and where the compiled code is kept."""

import hashlib
import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

ROOT = Path(__file__).parent.parent
CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("agent-poker-league") / "kernels")
OWN_IMPORT = re.compile(r"^from ((?:engine|solver)[\w.]*) import (\w*)", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing. It releases the GIL and counts no references."""
    return _compile(function, forceinline=False)


def inlined(function: Function) -> Function:
    """A kernel small and hot enough to be copied into its callers."""
    return _compile(function, forceinline=True)


def _compile(function: Function, forceinline: bool) -> Function:
    # numba only notices edits to a function's own file, so the folder is named after everything that file imports.
    numba.config.CACHE_DIR = str(CACHE / fingerprint(function.__module__))
    compiled = numba.njit(
        function,
        cache=True,
        nogil=True,
        error_model="numpy",
        forceinline=forceinline,
        no_cfunc_wrapper=True,
        _nrt=False,
    )
    # Left alone, numba compiles a callee afresh for every constant it is called with.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, named: resolve([numba.types.unliteral(arg) for arg in args], named)
    return cast(Function, compiled)


@cache
def fingerprint(module: str) -> str:
    path = ROOT / f"{module.replace('.', '/')}.py"
    if not path.exists():
        return ""
    source = path.read_text(encoding="utf-8")
    imported = (fingerprint(package) + fingerprint(f"{package}.{name}") for package, name in OWN_IMPORT.findall(source))
    return hashlib.sha256("".join([source, *imported]).encode()).hexdigest()[:16]
