"""numba's side of `engine.compiled`: how a kernel is compiled, and how compiled code is kept and loaded."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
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
        self._cache_file = Files(str(folder), self._impl.filename_base, self._impl.locator.get_source_stamp())

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first load its whole library, and SciPy. Finished code needs only the runtime.
        rtsys.initialize(context)
        return self._load_overload(signature, context)


class Files(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Each is named for its signature and processor. numba's own index lets two processes swap their code for good."""

    def save(self, key: Any, code: Any) -> None:
        self._save_data(self._name_of(key), code)

    def load(self, key: Any) -> Any:
        try:
            return self._load_data(self._name_of(key))
        except (OSError, EOFError, UnpicklingError):  # A power cut can leave one short.
            return None

    def _name_of(self, key: Any) -> Any:
        return self._data_name(int.from_bytes(sha256(repr((self._source_stamp, key)).encode()).digest()[:8]))
