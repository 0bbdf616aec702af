"""What a headless show costs: python benchmarks/show.py [HEIGHT]

It streams a sit-n-go between charts to a listener on loopback, and prints the cores that each part used.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.processes import LEAGUE, free_port  # noqa: E402
from tests.support.rtmp import Listener  # noqa: E402

WARM_UP_S, SECONDS = 15, 60


def cpu_s(server: psutil.Process) -> Counter[str]:
    used = Counter({"server, with its solves": sum(server.cpu_times()[:2])})
    for child in server.children(recursive=True):
        with suppress(psutil.Error):
            words = child.cmdline()
            part = "encoder" if "libx264" in words else "relay's ffmpeg" if "-fpre" in words else "browser"
            used[part] += sum(child.cpu_times()[:2])
    return used


def main(height: str = "720") -> None:
    with tempfile.TemporaryDirectory() as name, Listener(folder := Path(name)) as listener:
        (folder / "cast.toml").write_text((ROOT / "league/minds/cast.toml").read_text().replace("engine = true", ""))
        env = {key: value for key, value in os.environ.items() if not key.startswith(("OPENAI", "TWITCH", "DATABASE"))}
        env |= listener.env | {"LEAGUE_HOME": name, "LEAGUE_CAST": f"{name}/cast.toml", "LEAGUE_ENV_FILE": os.devnull}
        env |= {"LEAGUE_STREAM_HEIGHT": height, "LEAGUE_HOUSE": "0", "LEAGUE_SCHOOL": "off", "REDIS_URL": ""}
        pressed = time.monotonic()
        try:
            start = "start", "--camera", "headless", "--uplink", "10", "--port", str(free_port())
            subprocess.run([*LEAGUE, "show", *start], env=env, check=True, capture_output=True)
            print(f"From the press to live, with no server and no database: {time.monotonic() - pressed:.1f} s")
            server = psutil.Process(int((folder / "show/server.pid").read_text().split()[0]))
            time.sleep(WARM_UP_S)
            before, recorded_s = cpu_s(server), listener.seconds()
            time.sleep(SECONDS)
            for part, used_s in (cpu_s(server) - before).most_common():
                print(f"{part:24}{used_s / SECONDS:.3f} cores")
            print(f"{height}p reached the listener at {(listener.seconds() - recorded_s) / SECONDS:.2f} of real time")
        finally:
            subprocess.run([*LEAGUE, "show", "stop", "--site"], env=env, capture_output=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
