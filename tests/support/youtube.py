"""Google's consent page, its token endpoint and YouTube's upload protocol, on loopback and with faults to order."""

import hashlib
import json
import re
import secrets
from base64 import urlsafe_b64encode
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

CLIENT_SECRET, REFRESH, ACCESS, SESSION = "canary-secret", "canary-refresh", "canary-access", "canary-session"
QUANTUM = 256 << 10
# The connection breaks before a request counts, halfway through a chunk, or once the request has taken effect.
DROP, DROP_HALFWAY, LOSE_ANSWER = "drop", "drop halfway", "lose answer"


def refusal(status, reason):
    return status, {"error": {"code": status, "errors": [{"reason": reason}]}}, {}


class YouTubeServer(ThreadingHTTPServer):
    """`fault(step, request)` may give a drop or an answer. A step is one of the handler's public methods."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.env = {
            "LEAGUE_YOUTUBE_STAND_IN": self.url,
            "LEAGUE_YOUTUBE_CLIENT_ID": "the-app",
            "LEAGUE_YOUTUBE_CLIENT_SECRET": CLIENT_SECRET,
        }
        self.sessions, self.videos, self.consents, self.steps = {}, {}, {}, []
        self.revoked, self.bytes_taken = False, 0
        self.fault = lambda step, request: None
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def fail(self, step, *faults):
        """The next requests of that step meet these in turn."""
        left = list(faults)
        self.fault = lambda this, _: left.pop(0) if this == step and left else None

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True
    STEPS = {
        "GET /o/oauth2/v2/auth": "consent",
        "POST /token": "token",
        "POST /revoke": "revoke",
        "GET /youtube/v3/channels": "channels",
        "POST /upload/youtube/v3/videos": "open",
        "PUT /upload/youtube/v3/videos": "chunk",
        "POST /upload/youtube/v3/captions": "captions",
        "POST /upload/youtube/v3/thumbnails/set": "thumbnail",
    }

    def do_GET(self):
        address = urlsplit(self.path)
        self.query, self.body = (
            dict(parse_qsl(address.query)),
            self.rfile.read(int(self.headers["Content-Length"] or 0)),
        )
        step = self.STEPS[f"{self.command} {address.path}"]
        if step == "chunk":
            step = "status" if not self.body else "last chunk" if self._span()[1] + 1 == self._span()[2] else step
        self.server.steps.append(step)
        fault = self.server.fault(step, self)
        if "youtube" in address.path and self.headers["Authorization"] != f"Bearer {ACCESS}":
            fault = refusal(401, "authError")
        self.halfway = fault == DROP_HALFWAY
        answer = fault if isinstance(fault, tuple) or fault == DROP else getattr(self, step.split()[-1])()
        if isinstance(fault, str):
            self.close_connection = True
            return
        status, body, headers = answer
        content = json.dumps(body).encode() if body else b""
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_PUT = do_GET  # noqa: N815

    def consent(self):
        self.server.consents[code := secrets.token_hex(4)] = self.query
        back = urlencode({"state": self.query["state"], "code": code})
        return 302, None, {"Location": f"{self.query['redirect_uri']}?{back}"}

    def token(self):
        form = dict(parse_qsl(self.body.decode()))
        if form["client_secret"] != CLIENT_SECRET:
            return 401, {"error": "invalid_client"}, {}
        if form["grant_type"] == "refresh_token":
            if form["refresh_token"] == REFRESH and not self.server.revoked:
                return 200, {"access_token": ACCESS, "expires_in": 3599}, {}
        elif asked := self.server.consents.pop(form["code"], None):
            proof = urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
            if (proof, form["redirect_uri"]) == (asked["code_challenge"], asked["redirect_uri"]):
                self.server.revoked = False
                return 200, {"access_token": ACCESS, "refresh_token": REFRESH, "scope": asked["scope"]}, {}
        return 400, {"error": "invalid_grant"}, {}

    def revoke(self):
        self.server.revoked = dict(parse_qsl(self.body.decode()))["token"] == REFRESH
        return 200, None, {}

    def channels(self):
        return 200, {"items": [{"id": "UC1", "snippet": {"title": "League TV"}}]}, {}

    def open(self):
        video = json.loads(self.body)
        title, description = video["snippet"]["title"], video["snippet"]["description"]
        if not 0 < len(title) <= 100 or len(description.encode()) > 5000 or re.search("[<>]", title + description):
            return refusal(400, "invalidTitle")
        status = {"privacyStatus": "public"} | (video["status"] if "status" in self.query["part"] else {})
        name, size = f"{SESSION}-{secrets.token_hex(4)}", int(self.headers["X-Upload-Content-Length"])
        self.server.sessions[name] = video | {"status": status, "size": size, "bytes": b"", "captions": {}}
        return 200, None, {"Location": f"{self.server.url}/upload/youtube/v3/videos?upload_id={name}"}

    def chunk(self):
        session, (first, last, size) = self.server.sessions.get(self.query["upload_id"]), self._span()
        if session and "id" not in session:
            uneven = last + 1 < size and len(self.body) % QUANTUM
            if uneven or size != session["size"] or first > len(session["bytes"]) or last - first + 1 != len(self.body):
                return refusal(400, "badContent")
            kept = self.body[: len(self.body) // 2 // QUANTUM * QUANTUM] if self.halfway else self.body
            session["bytes"] += kept[len(session["bytes"]) - first :]
            self.server.bytes_taken += len(kept)
            if len(session["bytes"]) == size:
                session["id"] = f"video-{len(self.server.videos) + 1}"
                self.server.videos[session["id"]] = session
        return self.status()

    def status(self):
        if not (session := self.server.sessions.get(self.query["upload_id"])):
            return refusal(404, "notFound")
        if "id" in session:
            return 201, {"id": session["id"], "status": session["status"]}, {}
        return 308, None, {"Range": f"bytes=0-{len(session['bytes']) - 1}"} if session["bytes"] else {}

    def captions(self):
        whole = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + self.body)
        about, track = (part.get_payload(decode=True) for part in whole.get_payload())
        snippet = json.loads(about)["snippet"]
        tracks, name = self.server.videos[snippet["videoId"]]["captions"], (snippet["language"], snippet["name"])
        if name in tracks:
            return refusal(409, "captionExists")
        tracks[name] = track
        return 200, {"id": "track"}, {}

    def thumbnail(self):
        self.server.videos[self.query["videoId"]]["thumbnail"] = self.headers["Content-Type"], self.body
        return 200, {"items": [{}]}, {}

    def _span(self):
        return list(map(int, re.fullmatch(r"bytes (\d+)-(\d+)/(\d+)", self.headers["Content-Range"]).groups()))

    def log_message(self, *_):
        pass
