"""Say what is being compiled, since a first run would otherwise look stuck."""

import sys

from numba.core import event


class Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self.modules: set[str] = set()

    def on_start(self, compiling: event.Event) -> None:
        module = compiling.data["dispatcher"].py_func.__module__
        if module.startswith(("engine.", "solver.")) and module not in self.modules:
            if not self.modules:
                print("Compiling for this machine. It happens once, and takes under a minute.", file=sys.stderr)
            self.modules.add(module)
            print(f"  {len(self.modules):2}. {module}", file=sys.stderr, flush=True)

    def on_end(self, compiling: event.Event) -> None:
        pass


def announce_compiles() -> None:
    event.register("numba:compile", Announcer())
