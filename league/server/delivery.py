"""Put a message on a WebSocket cheaply enough for thousands of viewers, and drop a viewer who has stopped reading."""

import random
import socket
from functools import lru_cache
from typing import Any

MOST_UNREAD = 1 << 20  # In bytes. A page that is dropped connects again, and gets the table as it stands.
MOST_UNANSWERED = 100  # A page has a message or two on the way at most.
KERNEL_BUFFER = 1 << 17  # Left alone it grows to megabytes, which is minutes of play.


def welcome(protocol: Any) -> None:
    protocol.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
    # Viewers who arrived together would otherwise be pinged together, and a frame would wait for them all.
    protocol.last_ping -= random.uniform(0, protocol.server.ping_interval)


def deliver(protocol: Any, text: str) -> None:
    transport, data = protocol.transport, _framed(protocol.factory, text)
    unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
    if unread > MOST_UNREAD or protocol.application_queue.qsize() > MOST_UNANSWERED:
        protocol.dropConnection(abort=True)
        return
    # Twisted would first ask to be told when the socket is writable, which costs more than the write.
    written = 0 if unread else transport.writeSomeData(data)
    if written != len(data):
        transport.write(data[written:] if isinstance(written, int) else data)


@lru_cache(maxsize=8)
def _framed(factory: Any, text: str) -> bytes:
    return bytes(factory.prepareMessage(text.encode(), doNotCompress=True).payloadHybi)
