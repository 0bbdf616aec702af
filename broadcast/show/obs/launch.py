"""Reach OBS: the streamer's own if the settings name it, and otherwise one launched with a folder of its own."""

import os
import secrets
import socket
import sys
import time
from contextlib import suppress

from broadcast.media.programs import MediaError, find
from broadcast.show import launched
from broadcast.show.children import without_secrets
from broadcast.show.obs.client import Obs, ObsError
from league import environment as env

USUAL_URL = "ws://127.0.0.1:4455"
STARTUP_S = 90
SETTINGS = """[General]
FirstRun=true
ConfirmOnExit=false
EnableAutoUpdates=false

[OBSWebSocket]
FirstLoad=false
ServerEnabled=true
ServerPort={port}
AuthRequired=true
ServerPassword={password}
"""


def is_named() -> bool:
    return bool(env.text("LEAGUE_OBS_URL") or env.text("LEAGUE_OBS_PASSWORD"))


def obstacle() -> str:
    """Why OBS can be neither reached nor launched, if it cannot."""
    if is_named():
        return ""
    try:
        find("obs")
    except MediaError:
        return "OBS is not installed."
    if sys.platform != "linux":  # Only there can it be given a folder, and so be kept from the streamer's own.
        return "To use OBS here, start it and set LEAGUE_OBS_PASSWORD."
    return "" if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") else "OBS has no display to open on."


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def reach() -> Obs:
    if is_named():
        return Obs(env.text("LEAGUE_OBS_URL", USUAL_URL), env.text("LEAGUE_OBS_PASSWORD"))
    if cause := obstacle():
        raise ObsError(cause)
    launched.end("obs")  # One that a crashed server left behind.
    folder, port, password = launched.folder() / "obs-studio", free_port(), secrets.token_urlsafe(24)
    folder.mkdir(exist_ok=True)
    (folder / "global.ini").write_text(SETTINGS.format(port=port, password=password))
    # From OBS 30.2 the settings above are moved here, where the last launch's would outrank them.
    (folder / "plugin_config" / "obs-websocket" / "config.json").unlink(missing_ok=True)
    command = [find("obs"), "--multi", "--disable-shutdown-check", "--disable-missing-files-check", "--disable-updater"]
    process = launched.launch("obs", command, without_secrets() | {"XDG_CONFIG_HOME": str(folder.parent)})
    deadline = time.monotonic() + STARTUP_S
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ObsError):
            return Obs(f"ws://127.0.0.1:{port}", password)
        time.sleep(0.5)
    launched.end("obs")
    raise ObsError(f"OBS did not start. Its last words: {launched.last_words('obs') or 'none'}")
