"""Daphne stores a whole body, and queues every socket message, before the league sees any. These set a limit."""

from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

MOST_BODY_MB = 20  # The largest that any route takes is a detector's window, at 16.
MOST_MESSAGE_BYTES, MOST_UNREAD = 4096, 256
WHY = b"A request may be at most %d MB.\n" % MOST_BODY_MB
TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
    b"Content-Length: %d\r\n\r\n%s" % (len(WHY), WHY)
)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """It answers at once and then drops what still comes, since a browser reads nothing until it has sent all."""

    refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._weigh(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._weigh(self.content.tell() + len(data))
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:  # noqa: N802
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*line)

    def _weigh(self, size: int) -> None:
        if size > MOST_BODY_MB << 20 and not self.refused:
            self.refused = True
            self.channel.transport.write(TOO_LARGE)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        if self.application_queue.qsize() < MOST_UNREAD:
            super().onMessage(payload, isBinary)
        else:
            self.dropConnection(abort=True)


def bound(server: Any) -> None:
    """Once it has made its factories."""

    def connect(address: Any) -> Any:
        channel = type(server.http_factory).buildProtocol(server.http_factory, address)
        channel.requestFactory = BoundedRequest
        return channel

    server.http_factory.buildProtocol, server.ws_factory.protocol = connect, BoundedSocket
    server.ws_factory.setProtocolOptions(
        maxMessagePayloadSize=MOST_MESSAGE_BYTES, maxFramePayloadSize=MOST_MESSAGE_BYTES
    )
