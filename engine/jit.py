"""numba's side of `engine.compiled`: how a kernel is compiled, and how compiled code is kept and loaded."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys


def dispatcher(function: Callable[..., Any], folder: Path, forceinline: bool) -> Any:
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    compiled = numba.njit(function, forceinline=forceinline, **options)
    compiled._cache = Cache(function, folder / numba.__version__)
    # Left alone, numba compiles a callee afresh for every constant it is called with.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, named: resolve([numba.types.unliteral(arg) for arg in args], named)
    return compiled


def type_of(callee: Any) -> Any:
    # Making the callee may have taught numba new types, in the middle of a compile.
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()
    return cpu_target.typing_context.resolve_value_type(callee)


class Cache(caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        # numba would name the folder after the source's path, and compile again for each copy of the same code.
        class Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
            def get_cache_path(self) -> str:
                return str(folder)

            def ensure_cache_path(self) -> None:
                folder.mkdir(parents=True, exist_ok=True)

        class Stored(caching.CompileResultCacheImpl):  # type: ignore[misc]
            _locator_classes = [Locator]

        self._impl_class = Stored
        super().__init__(function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first load its whole library, and SciPy. Finished code needs only the runtime.
        rtsys.initialize(context)
        return self._load_overload(signature, context)
