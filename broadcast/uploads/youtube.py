"""The YouTube calls that an upload needs. None of them can make a video public."""

import json
import mimetypes
import re
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from broadcast.uploads import account, google

if TYPE_CHECKING:
    from httpx2 import Client, Response

INCOMPLETE, GAMING = 308, "20"


class Progress(NamedTuple):
    received: int
    video_id: str = ""  # Once it has every byte.


class SessionGoneError(google.InterruptionError):
    pass


class YouTube:
    def __init__(self, http: "Client") -> None:
        self.http, self.headers = http, account.authorisation(http)

    def open_session(self, title: str, description: str, synthetic: bool, size: int) -> str:
        """No video exists until a session has all its bytes, so a session whose address was lost costs only quota."""
        video = {
            "snippet": {"title": title, "description": description, "categoryId": GAMING},
            # Left out, the privacy status is public.
            "status": {
                "privacyStatus": "private",
                "selfDeclaredMadeForKids": False,
                "containsSyntheticMedia": synthetic,
            },
        }
        headers = {"X-Upload-Content-Length": str(size), "X-Upload-Content-Type": "video/mp4"}
        url = _upload_url("videos?uploadType=resumable&part=snippet,status&notifySubscribers=false")
        session = self._call("POST", url, headers, json=video).headers.get("Location", "")
        if urlsplit(session)[:2] != urlsplit(url)[:2]:  # The token goes wherever this says.
            raise google.InterruptionError("YouTube gave no address of its own to upload to.")
        return str(session)

    def progress(self, session: str, size: int) -> Progress:
        return self._put(session, "*", size, b"")

    def send(self, session: str, start: int, chunk: bytes, size: int) -> Progress:
        return self._put(session, f"{start}-{start + len(chunk) - 1}", size, chunk)

    def add_captions(self, video_id: str, captions: Path) -> None:
        """A second track of the same name is refused with 409, which is what makes this safe to repeat."""
        track = json.dumps({"snippet": {"videoId": video_id, "language": "en", "name": "English"}}).encode()
        boundary = secrets.token_hex(16)
        parts = {"application/json": track, "application/octet-stream": captions.read_bytes()}
        body = b"".join(
            f"--{boundary}\r\nContent-Type: {kind}\r\n\r\n".encode() + part + b"\r\n" for kind, part in parts.items()
        )
        url = _upload_url("captions?uploadType=multipart&part=snippet")
        headers = {"Content-Type": f"multipart/related; boundary={boundary}"}
        self._call("POST", url, headers, 409, content=body + f"--{boundary}--".encode())

    def set_thumbnail(self, video_id: str, picture: Path) -> None:
        headers = {"Content-Type": mimetypes.guess_type(picture)[0] or "application/octet-stream"}
        url = _upload_url(f"thumbnails/set?uploadType=media&videoId={video_id}")
        self._call("POST", url, headers, content=picture.read_bytes())

    def _put(self, session: str, span: str, size: int, chunk: bytes) -> Progress:
        headers = {"Content-Range": f"bytes {span}/{size}", "Content-Type": "video/mp4"}
        response = self._call("PUT", session, headers, INCOMPLETE, 404, 410, content=chunk)
        if response.status_code == INCOMPLETE:
            held = re.fullmatch(r"bytes=0-([0-9]+)", response.headers.get("Range", ""))
            return Progress(int(held[1]) + 1 if held else 0)
        if not response.is_success:
            raise SessionGoneError("YouTube has forgotten this upload, so it starts over.")
        if not re.fullmatch(r"[\w-]{1,32}", video_id := str(google.fields(response).get("id") or ""), re.ASCII):
            raise google.InterruptionError("YouTube's answer did not name the video.")
        return Progress(size, video_id)

    def _call(self, method: str, url: str, headers: dict[str, str], *also_fine: int, **body: Any) -> "Response":
        return google.call(self.http, method, url, *also_fine, headers=self.headers | headers, **body)


def _upload_url(path: str) -> str:
    return google.address(google.API, f"/upload/youtube/v3/{path}")
