"""How fast games become videos, with voices and from empty caches: python -m benchmarks.tape [--whole]

The cast's charts play a sit-n-go. Its first minutes are rendered in each look, and with --whole all of it is, flat.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

SEATS = "chart:engine/charts/library/vera.toml", "professor", "rose", "moose", "petey", "machine"
TRIALS = [
    "--max-seconds 240",
    "--max-seconds 240 --shape vertical",
    "--max-seconds 120 --quality high",
    "--max-seconds 30 --look stage --quality draft",
    "--max-seconds 30 --look stage",
]

with TemporaryDirectory() as home:

    def league(*arguments: str) -> Any:
        env = os.environ | {"LEAGUE_HOME": home, "LEAGUE_ENV_FILE": os.devnull}
        return json.loads(subprocess.check_output([sys.executable, "manage.py", *arguments, "--json"], env=env))

    game = league("play", "--seat", *SEATS, "--sit-n-go", "--seed", "benchmark")["game"]
    for trial in [""] if "--whole" in sys.argv else TRIALS:
        for clip in Path(home).glob("spoken/*"):
            clip.unlink()
        made = league("tape", "episode", game, *trial.split(), "--out", f"{home}/episode.mp4")
        print(f"{trial or 'whole':48}{made['seconds']:7.0f} s at {made['seconds'] / made['wall_s']:.2f} × real time")
