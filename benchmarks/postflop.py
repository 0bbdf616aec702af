"""CPU time to 0.5% of the pot through `league solve`, beside a peer: python -m benchmarks.postflop SPOTS --peer COMMAND

The peer is called as COMMAND SPOTS id=ID, and prints JSON with cpu_s.total and memory_bytes.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any


def output(*command: str) -> Any:
    return json.loads(subprocess.check_output(command, env=os.environ | {"RAYON_NUM_THREADS": "1"}))


def solve(spot_id: str, threads: int) -> Any:
    return output(
        sys.executable, "manage.py", "solve", options.spots, "--id", spot_id, f"--threads={threads}", "--json"
    )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("spots")
parser.add_argument("--peer", required=True)
parser.add_argument("--streets", nargs="+", default=["river", "turn", "flop"])
options = parser.parse_args()
results = defaultdict(list)
for spot in json.loads(Path(options.spots).read_text())["spots"]:
    if (street := spot["street"]) in options.streets:
        runs = range(3 if street == "river" else 1)
        ours = [solve(spot["id"], 1) for _ in runs]
        theirs = [output(*shlex.split(options.peer), options.spots, f"id={spot['id']}") for _ in runs]
        cpu_s, peer_s = median(run["cpu_s"] for run in ours), median(run["cpu_s"]["total"] for run in theirs)
        two_cores = 1 if street == "river" else ours[0]["wall_s"] / solve(spot["id"], 2)["wall_s"]
        memory = ours[0]["memory_bytes"] / theirs[0]["memory_bytes"]
        results[street].append((peer_s / cpu_s, memory, two_cores))
        print(
            f"{spot['id']}: {cpu_s:.3f} s, peer {peer_s:.3f} s, memory {memory:.2f}, two threads {two_cores:.2f}x",
            flush=True,
        )
for street, rows in results.items():
    speeds, memories, threads = zip(*rows, strict=True)
    print(
        f"{street}: {geometric_mean(speeds):.2f}x the peer ({min(speeds):.1f} to {max(speeds):.1f}), "
        f"{min(memories):.2f} to {max(memories):.2f} of its memory, two threads {geometric_mean(threads):.2f}x"
    )
