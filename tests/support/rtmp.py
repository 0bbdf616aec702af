"""A streaming service on loopback, and ways to read what it recorded."""

import socket
import time
from contextlib import suppress
from itertools import pairwise
from threading import Thread

import numpy as np

from broadcast.media.encoder import Encoder
from broadcast.media.programs import ffmpeg
from broadcast.show import flv
from broadcast.show.children import Child
from tests.support.media import packets
from tests.support.needs import program
from tests.support.processes import free_port, until

KEY = "live_4242_NeverInALogOrOnAPage"
TINY = Encoder(160, 90, 100)


class Listener:
    """`ffmpeg -listen 1` takes one connection, so a recording that holds everything proves there was no second."""

    def __init__(self, folder):
        self.folder, self.port, self.recordings = folder, free_port(), []
        self.server = f"rtmp://127.0.0.1:{self.port}/app"
        self.env = {"LEAGUE_STREAM_URL": self.server, "LEAGUE_STREAM_KEY": KEY, "LEAGUE_STREAM_HEIGHT": "180"}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.recordings.append(self.folder / f"recording-{len(self.recordings)}.flv")
        source = "-analyzeduration", "500000", "-fpsprobesize", "0", "-listen", "1", "-i", f"{self.server}/{KEY}"
        output = "-c", "copy", "-flush_packets", "1", self.recordings[-1]
        self.child = Child([program("ffmpeg"), "-nostdin", "-loglevel", "warning", *source, *output])
        self.child.wait_until_listening()

    def kill(self):
        self.child.end()
        self.child.output.close()

    def seconds(self):
        with suppress(FileNotFoundError), self.recordings[-1].open("rb") as file:
            return max((tag.ms for tag in flv.tags(file)), default=0) / 1000
        return 0

    def record(self, seconds):
        wanted = self.seconds() + seconds
        until(lambda: self.seconds() >= wanted)


def between(port, bytes_a_second=10**9, tls=None):
    """The port of a line to `port`, for one call, that is slow or that ends TLS."""
    door = socket.create_server(("127.0.0.1", 0))
    door.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    door.settimeout(120)

    def carry(source, sink, rate):
        due = time.monotonic()
        with suppress(OSError), source, sink:
            while data := source.recv(8192):
                sink.sendall(data)
                due = max(due, time.monotonic() - 0.2) + len(data) / rate
                time.sleep(max(0, due - time.monotonic()))

    def answer():
        with suppress(OSError), door:
            caller = door.accept()[0]
            caller = tls.wrap_socket(caller, server_side=True) if tls else caller
            service = socket.create_connection(("127.0.0.1", port))
            Thread(target=carry, args=[service, caller, 10**9], daemon=True).start()
            carry(caller, service, bytes_a_second)

    found = door.getsockname()[1]
    Thread(target=answer, daemon=True).start()
    return found


def clip(path, colour, seconds=2, encoder=TINY):
    picture = f"color={colour}:{encoder.width}x{encoder.height}:r=30:d={seconds}[out0];sine=d={seconds}[out1]"
    ffmpeg("-f", "lavfi", "-i", picture, *encoder.arguments(), path)
    return path


def keyframe_gaps_ms(path):
    keyframes = [one["dts"] for one in packets(path, "video") if "K" in one["flags"]]
    return [later - earlier for earlier, later in pairwise(keyframes)]


def pictures(path, width=1, height=1):
    raw = ffmpeg("-i", path, "-r", "5", "-s", f"{width}x{height}", "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
    return np.frombuffer(raw, np.uint8).reshape(-1, height * width, 3)


def colours(path):
    """Each run of a primary colour, in order."""
    seen = [("red", "green", "blue")[picture.argmax()] for picture in pictures(path)]
    return [colour for before, colour in pairwise([None, *seen]) if colour != before]


def loudest(path):
    return np.abs(np.frombuffer(ffmpeg("-i", path, "-ac", "1", "-f", "f32le", "-"), np.float32)).max()
