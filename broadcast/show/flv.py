"""FLV, the container that RTMP carries: just enough of it to splice streams without decoding them."""

from collections.abc import Iterator
from typing import IO, NamedTuple

AUDIO, VIDEO = 8, 9
OPENING = b"FLV\x01\x05\x00\x00\x00\x09\x00\x00\x00\x00"  # Version 1, with sound and picture.
AVC, AAC = 7, 10


class Tag(NamedTuple):
    track: int
    ms: int
    body: bytes

    @property
    def is_setup(self) -> bool:
        """It holds the codec's parameters, which a decoder needs before any frame."""
        return self.body[1] == 0

    @property
    def is_keyframe(self) -> bool:
        return self.track == VIDEO and self.body[0] >> 4 == 1 and self.body[1] == 1

    @property
    def shown_ms(self) -> int:
        """A picture may be decoded some frames before it is shown."""
        return self.ms + (int.from_bytes(self.body[2:5], signed=True) if self.track == VIDEO else 0)

    def at(self, ms: int) -> "Tag":
        return self._replace(ms=ms)

    def pack(self) -> bytes:
        size, ms = len(self.body), self.ms.to_bytes(4)
        return bytes([self.track]) + size.to_bytes(3) + ms[1:] + ms[:1] + bytes(3) + self.body + (size + 11).to_bytes(4)


def tags(stream: IO[bytes]) -> Iterator[Tag]:
    """The H.264 and AAC tags, until the stream ends. A tag that is cut short is left out."""
    stream.read(len(OPENING))
    while len(head := stream.read(11)) == 11:
        size = int.from_bytes(head[1:4])
        if len(body := stream.read(size + 4)) < size + 4:
            return
        frame = head[0] == VIDEO and body[0] & 15 == AVC and body[1] < 2  # 2 would tell a player that it is all over.
        if size > 2 and (frame or (head[0] == AUDIO and body[0] >> 4 == AAC)):
            yield Tag(head[0], int.from_bytes(head[7:8] + head[4:7]), body[:size])
