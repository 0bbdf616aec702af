"""Send a file, or the part of it that a player asks for, a piece at a time."""

import asyncio
import re
from collections.abc import AsyncIterator
from pathlib import Path

from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response

PIECE = 512 << 10
ONE_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")


def stamp(path: Path) -> str:
    """It changes when the file is made again."""
    found = path.stat()
    return f"{found.st_size:x}-{found.st_mtime_ns:x}"


def serve(request: HttpRequest, path: Path, content_type: str) -> HttpResponseBase:
    if not path.is_file():
        raise Http404
    size, etag = path.stat().st_size, f'"{stamp(path)}"'
    # A cache asks again each time, so a video that is taken down is gone at once.
    headers = {"Accept-Ranges": "bytes", "ETag": etag, "Cache-Control": "private, no-cache"}
    if unchanged := get_conditional_response(request, etag, response=None):
        return unchanged
    part = _asked_for(request.headers.get("Range", ""), size) if request.headers.get("If-Range", etag) == etag else None
    if part is None:
        status, part = 200, range(size)
    elif part:
        status, headers["Content-Range"] = 206, f"bytes {part.start}-{part.stop - 1}/{size}"
    else:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    headers["Content-Length"] = str(len(part))
    if not connection.in_atomic_block:  # Or each viewer would hold one of PostgreSQL's for as long as they watch.
        connection.close()
    pieces = _pieces(path, range(0) if request.method == "HEAD" else part)
    return StreamingHttpResponse(pieces, status=status, content_type=content_type, headers=headers)


def _asked_for(header: str, size: int) -> range | None:
    """None for a header to ignore, as HTTP allows for a mangled one or for several ranges."""
    found = ONE_RANGE.fullmatch(header)
    first, last = found.groups() if found else ("", "")
    if not first:
        return range(max(0, size - int(last)), size) if last else None
    if last and int(last) < int(first):
        return None
    return range(int(first), min(size, int(last or size) + 1))


async def _pieces(path: Path, part: range) -> AsyncIterator[bytes]:
    with path.open("rb") as file:
        file.seek(part.start)
        for start in part[::PIECE]:
            yield await asyncio.to_thread(file.read, min(PIECE, part.stop - start))
