"""Spectators for benchmarks.crowd. They speak bare WebSocket and HTTP, so that they leave the cores to the server."""

import asyncio
import json
import random
import socket
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

SPREAD_S = 5  # As in aired.js.
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22 + "=="
)
TEXT, PING, PONG = 0x81, 0x89, 0x8A


class News(NamedTuple):
    actions: list[int]  # By their numbers in the log.
    deals: bool
    closes: bool


@lru_cache(maxsize=1024)
def news_in(message: bytes) -> News:
    frames = (json.loads(message) or {}).get("frames", [])
    steps = {frame["step"] for frame in frames}
    return News([frame["began"] for frame in frames if frame["step"] == "action"], "deal" in steps, "closed" in steps)


def request(path: str, headers: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\n{headers}\r\n\r\n".encode()


class Spectator(asyncio.Protocol):
    def __init__(self, game: str, path: str, on_deal: Callable[[], None]) -> None:
        self.game, self.path, self.on_deal, self.unread, self.upgraded = game, path, on_deal, b"", False
        self.messages, self.saw_at = 0, dict[int, float]()
        self.seated, self.done = asyncio.Event(), asyncio.Event()

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        transport.write(request(self.path, UPGRADE))

    def connection_lost(self, error: Exception | None) -> None:
        self.seated.set()
        self.done.set()

    def data_received(self, data: bytes) -> None:
        now, unread = time.time(), self.unread + data
        if not self.upgraded:
            _, self.upgraded, unread = unread.partition(b"\r\n\r\n")
        while len(unread) >= 2:
            start = {126: 4, 127: 10}.get(unread[1], 2)
            end = start + (int.from_bytes(unread[2:start]) if start > 2 else unread[1])
            if len(unread) < end:
                break
            if unread[0] == TEXT:
                self.hear(news_in(unread[start:end]), now)
            elif unread[0] == PING:
                self.transport.write(bytes([PONG, 0x80 | unread[1], 0, 0, 0, 0]) + unread[start:end])
            unread = unread[end:]
        self.unread = unread

    def hear(self, news: News, now: float) -> None:
        self.messages += 1
        self.seated.set()
        for action in news.actions:
            self.saw_at.setdefault(action, now)
        if news.deals:
            self.on_deal()
        if news.closes:
            self.done.set()

    def stall(self) -> None:
        self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        self.transport.pause_reading()


async def refresh(port: int, path: str) -> float | None:
    """Fetch what a page fetches after a hand. Returns the seconds it took, or None if it failed."""
    await asyncio.sleep(random.uniform(0, SPREAD_S))
    started = time.monotonic()
    try:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(request(path, "HX-Request: true\r\nConnection: close"))
        answer = await reader.read()
        writer.close()
    except OSError:
        return None
    return time.monotonic() - started if answer.startswith(b"HTTP/1.1 200") else None
