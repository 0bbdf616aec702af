"""Daphne stores a whole body before the league sees any of it, so the outermost limits are set here."""

from typing import Any

from daphne.http_protocol import WebRequest

MOST_BODY_MB = 20  # The largest that any route takes is a detector's window, at 16.
MOST_MESSAGE_BYTES = 4096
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


def bound(server: Any) -> None:
    """Once it has made its factories."""

    def connect(address: Any) -> Any:
        channel = type(server.http_factory).buildProtocol(server.http_factory, address)
        channel.requestFactory = BoundedRequest
        return channel

    server.http_factory.buildProtocol = connect
    server.ws_factory.setProtocolOptions(
        maxMessagePayloadSize=MOST_MESSAGE_BYTES, maxFramePayloadSize=MOST_MESSAGE_BYTES
    )
