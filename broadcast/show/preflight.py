"""What must hold before a show starts. Each check says what it found, or raises with what to fix."""

import shutil
from argparse import ArgumentError, ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from msgspec import Struct

from broadcast.booth import voices
from broadcast.media import programs
from broadcast.show import cameras
from broadcast.show.obs import launch
from broadcast.show.target import TWITCH, is_set, target
from engine.errors import InputError
from league.minds.lineup import lineup
from league.minds.mind import CannotPlayError
from league.minds.model.endpoint import Endpoint, endpoint_for

GB = 2**30
LEAST_MEMORY, AMPLE_MEMORY = GB // 2, 2 * GB
LEAST_DISK, AMPLE_DISK = GB // 2, 5 * GB
USUAL_CACHE_MB = 8192  # llama-server's own default.


class Step(Struct, frozen=True):
    name: str
    state: Literal["running", "ok", "warning", "failed"]
    says: str = ""


class Caution(str):
    """A finding that stops nothing, and should be read."""


Check = Callable[[], str]


def attempt(name: str, check: Check) -> Step:
    try:
        found = check()
    except (InputError, CannotPlayError) as error:
        return Step(name, "failed", str(error))
    return Step(name, "warning" if isinstance(found, Caution) else "ok", str(found))


def checks(kind: str, camera: str) -> dict[str, Check]:
    """The models come last: they are the slowest, and the only check that can cost money."""
    machine: dict[str, Check] = {"Stream key": lambda: f"For {target()}", "Memory": memory, "Disk": disk}
    machine |= {"ffmpeg": ffmpeg, "Programs": lambda: studio_programs(camera)}
    return machine if kind == "classroom" else machine | {"Prompt cache": prompt_cache, "Models": models}


def memory() -> str:
    return _room(psutil.virtual_memory().available, LEAST_MEMORY, AMPLE_MEMORY, "Close programs, or unload a model.")


def disk() -> str:
    return _room(shutil.disk_usage(settings.LEAGUE_HOME).free, LEAST_DISK, AMPLE_DISK, "Make room for LEAGUE_HOME.")


def _room(free: int, least: int, ample: int, remedy: str) -> str:
    found = f"{free / GB:.1f} GB free"
    if free < least:
        raise InputError(f"Only {found}, and a show needs {least / GB:.1f}. {remedy}")
    return found if free >= ample else Caution(f"Only {found}. {remedy}")


def ffmpeg() -> str:
    protocol = urlsplit(target().server if is_set() else TWITCH).scheme
    has = (programs.ffmpeg("-encoders") + programs.ffmpeg("-protocols")).decode().split()
    if lacking := [part for part in ("libx264", "aac", protocol) if part not in has]:
        raise InputError(f"This ffmpeg lacks {' and '.join(lacking)}. Install a full build, or set LEAGUE_FFMPEG.")
    return f"H.264, AAC and {protocol.upper()}"


def studio_programs(camera: str) -> str:
    first = cameras.choice(camera)[0]
    if first == "headless":
        programs.find("chromium")
    elif cause := launch.obstacle():
        raise InputError(cause)
    found = "OBS" if first == "obs" else "Chromium"
    try:
        return f"{found}, with voices by {voices.engine()}"
    except programs.MediaError:
        return Caution(f"{found}, but the booth will have captions and no voice. Install espeak-ng.")


def _endpoints() -> list[Endpoint]:
    recipes = [entrant.recipe for entrant in lineup() if "model" in entrant.recipe]
    return list(dict.fromkeys(endpoint_for(recipe["model"], recipe["slot"]) for recipe in recipes))


def models() -> str:
    if not (endpoints := _endpoints()):
        return "None is set, so the pros play their charts"
    from league.minds.model.doctor import diagnose  # It loads the model client.

    timings = []
    for endpoint in endpoints:
        found = diagnose(endpoint)
        if found.healthy and found.trials[0].seconds > settings.LEAGUE_CLOCK_S:
            found = diagnose(endpoint)  # The first call may only have been loading it.
        if not found.healthy:
            raise InputError(f"{found.model} at {found.host} is not answering. {' '.join(found.advice)}")
        if (seconds := found.trials[0].seconds) > settings.LEAGUE_CLOCK_S:
            raise InputError(
                f"{found.model} takes {seconds:.1f} s when warm, and the clock is {settings.LEAGUE_CLOCK_S:g} s. "
                "Use a smaller model, or raise LEAGUE_CLOCK_SECONDS."
            )
        timings.append(f"{found.model} in {seconds:.1f} s")
    return ", ".join(timings)


def prompt_cache() -> str:
    """llama-server keeps old prompts in memory. No two hands are alike, so over a night it fills whatever it may."""
    addresses = [urlsplit(endpoint.url) for endpoint in _endpoints()]
    caps = dict(_cache_caps({one.port for one in addresses if one.hostname in ("127.0.0.1", "::1")}))
    spare_mb = (psutil.virtual_memory().available - LEAST_MEMORY) // 2**20
    if any(cap < 0 for cap in caps.values()) or sum(caps.values()) > max(0, spare_mb):
        raise InputError(
            f"llama-server's prompt cache may outgrow the {max(0, spare_mb):,} MB to spare. "
            f"Start it with --cache-ram {max(0, min(1024, spare_mb // 2 // len(caps)))}."
        )
    return f"Capped at {sum(caps.values()):,} MB" if caps else "No llama-server here to cap"


def _cache_caps(ports: set[int | None]) -> Iterator[tuple[int, int]]:
    """Its API does not say, so they are read from the command lines of the servers that the seats use."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--port", type=int)
    parser.add_argument("--cache-ram", type=int)
    for process in psutil.process_iter(["name"]) if ports else ():
        if (process.info["name"] or "").startswith("llama-server"):
            with suppress(psutil.Error, ArgumentError, ValueError):
                words = ["--cache-ram" if word == "-cram" else word for word in process.cmdline()]
                given, _ = parser.parse_known_args(words)
                port = given.port or int(process.environ().get("LLAMA_ARG_PORT", 8080))
                if port in ports and given.cache_ram is not None:
                    yield port, given.cache_ram
                elif port in ports:
                    yield port, int(process.environ().get("LLAMA_ARG_CACHE_RAM", USUAL_CACHE_MB))
