"""`league tape work` in a process of its own, at the lowest priority, so that it shares no lock with a live table."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Thread


def work_aside(nice: int) -> bool:
    """Returns whether it ended well."""
    found_in = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    command = [sys.executable, "-P", "-m", __name__, str(nice)]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(found_in)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=env, process_group=0) as child:
        return child.wait() == 0


def _die_with_the_worker() -> None:
    """The pipe closes however the worker ends. This group is the render's own, with its ffmpeg."""
    os.read(0, 1)
    try:
        if jobs := sys.modules.get("broadcast.tape.jobs"):  # Else it is still starting, and holds no step.
            jobs.down_tools()
    finally:
        os.killpg(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    os.nice(int(sys.argv[1]))
    Thread(target=_die_with_the_worker, daemon=True).start()
    from league.cli import main

    sys.argv[1:] = ["tape", "work"]
    main()
