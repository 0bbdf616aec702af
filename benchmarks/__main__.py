"""Time each feature through each interface, on a small input and one ten times larger: python -m benchmarks

Growth is in CPU time: the command's, less its start-up, or the server's. A request is timed the first time, and then
repeated. It exits with 1 if a job failed, grew faster than it needs to, or compiled anything.
"""

import argparse
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Table

from benchmarks import scratch

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("words", nargs="*", help="only jobs whose name or interface has one of these")
parser.add_argument("--seed", default=secrets.token_hex(4), help="to repeat a run's inputs")
options = parser.parse_args()
scratch.set_up()

from benchmarks.jobs import JOBS, START_UP  # noqa: E402
from benchmarks.meter import Cost  # noqa: E402
from benchmarks.scene import Job, Scene  # noqa: E402
from engine.compiled import CACHE, ROOT, fingerprint  # noqa: E402
from tests.support.processes import League  # noqa: E402

SLACK, MEMORY_SLACK = 2, 1.25
NOISE_S = {True: 0.3, False: 0.01}  # By whether it is a command. Less CPU time than this is not told from none.


def measure(jobs: list[Job], is_large: bool) -> dict[Job, Cost]:
    """A job that fails has no cost, and the rest go on."""

    def attempt(step: Callable[[Job], object], job: Job) -> None:
        print("Large:" if is_large else "Small:", job.name, job.interface, file=sys.stderr)
        try:
            step(job)
        except Exception as error:
            print(f"  Failed: {error}", file=sys.stderr)

    with TemporaryDirectory() as folder, League(Path(folder), quiet=True) as league:
        scene, requests = Scene(league, JOBS, is_large, options.seed), []
        for job in [START_UP, *jobs]:
            if job.interface == "command":
                attempt(lambda job: scene[job.name], job)
            else:
                requests.append(job)
        for job in requests:
            with suppress(Exception):  # It will be reported below.
                scene.filled(job)  # Runs the commands that it rests on, while there is no server.
        if requests:
            scene.serve()
        for job in requests:
            attempt(scene.request, job)
        return scene.costs


def judged(job: Job, small: Cost, large: Cost, start_up_s: float) -> tuple[str, str]:
    """Its growth, and what is wrong with that."""
    is_command = job.interface == "command"
    less, more = (max(cost.cpu_s - start_up_s * is_command, NOISE_S[is_command]) for cost in (small, large))
    faults = [f"time: needs {job.needs:g}×"] * (more / less > SLACK * job.needs)
    faults += ["memory"] * (large.peak_mb / small.peak_mb > (MEMORY_SLACK if job.streams else max(2, job.needs)))
    return f"{more / less:.1f}×", ", ".join(faults)


def columns(cost: Cost | None) -> list[str]:
    return [f"{1000 * cost.wall_s:,.0f}", f"{1000 * cost.cpu_s:,.0f}", f"{cost.peak_mb:.0f}"] if cost else [""] * 3


def kernels() -> set[Path]:
    """The compiled code of this source. Another checkout may be adding its own beside it."""
    sources = (path.relative_to(ROOT) for package in ("engine", "solver") for path in (ROOT / package).rglob("*.py"))
    folders = (CACHE / fingerprint(".".join(source.with_suffix("").parts)) for source in sources)
    return {path for folder in folders for path in folder.rglob("*.nbc")}


def main() -> None:
    jobs = [job for job in JOBS if any(word in f"{job.name} {job.interface}" for word in options.words or [""])]
    if not jobs:
        parser.error(f"the jobs are {', '.join(dict.fromkeys(job.name for job in JOBS))}")
    before = kernels()
    with scratch.instant_model():
        small, large = measure(jobs, False), measure([job for job in jobs if job.size], True)
    table, faulty = Table("Job", "Through", "Small input", box=None, caption=f"Seed {options.seed}"), False
    for heading in ("First ms", "Wall ms", "CPU ms", "MB", "Large: wall ms", "CPU ms", "MB", "Growth", "Fault"):
        table.add_column(heading, justify="right")
    for job in jobs:
        one, other = small.get(job), large.get(job) if job.size else None
        growth, fault = "", "failed" * (not one or bool(job.size and not other))
        if one and other:
            growth, fault = judged(job, one, other, small[START_UP].cpu_s)
        size = f"{job.size:,} {job.unit}" if job.size else ""
        first = f"{1000 * one.first_s:,.0f}" if one and one.first_s else ""
        table.add_row(job.name, job.interface, size, first, *columns(one), *columns(other), growth, fault)
        faulty |= bool(fault)
    Console(width=150).print(table)
    compiled = sorted({path.name.split("-")[0] for path in kernels() - before})
    print(f"Compiled after the first run: {', '.join(compiled) or 'nothing'}.")
    sys.exit(faulty or bool(compiled))


main()
