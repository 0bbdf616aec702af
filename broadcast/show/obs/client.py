"""obs-websocket v5: the handshake, and requests."""

import json
import time
from base64 import b64encode
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import count
from typing import Any

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from engine.errors import InputError

HELLO, IDENTIFY, IDENTIFIED, REQUEST, RESPONSE = 0, 1, 2, 6, 7
NOT_READY = 207
WRONG_PASSWORD, KICKED = 4009, 4011
PATIENCE_S = 20


class ObsError(InputError):
    """`code` is OBS's own: a request's status, or why it closed the connection. It is 0 if OBS said nothing."""

    def __init__(self, message: str, code: int = 0) -> None:
        super().__init__(message)
        self.code = code


def proof(password: str, salt: str, challenge: str) -> str:
    def digest(text: str) -> str:
        return b64encode(sha256(text.encode()).digest()).decode()

    return digest(digest(password + salt) + challenge)


class Obs:
    def __init__(self, url: str, password: str) -> None:
        self.numbers, self.open = count(1), ExitStack()
        try:
            calling = connect(url, proxy=None, open_timeout=5, close_timeout=1, ping_interval=None)
            self.socket = self.open.enter_context(calling)
        except (OSError, ValueError, WebSocketException):
            raise ObsError(
                "OBS is not answering. Start it, turn on Tools > WebSocket Server Settings, and check LEAGUE_OBS_URL."
            ) from None
        try:
            identity: dict[str, Any] = {"rpcVersion": 1, "eventSubscriptions": 0}
            if asked := self._receive(HELLO).get("authentication"):
                identity["authentication"] = proof(password, asked["salt"], asked["challenge"])
            self._send(IDENTIFY, identity)
            self._receive(IDENTIFIED)
        except ObsError:
            self.close()
            raise

    def ask(self, request: str, **data: Any) -> dict[str, Any]:
        deadline = time.monotonic() + PATIENCE_S
        while True:
            number = str(next(self.numbers))
            self._send(REQUEST, {"requestType": request, "requestId": number, "requestData": data})
            while (answer := self._receive(RESPONSE))["requestId"] != number:
                pass  # The answer to one that was given up on.
            status = answer["requestStatus"]
            if status["result"]:
                return answer.get("responseData") or {}
            if status["code"] != NOT_READY or time.monotonic() > deadline:
                raise ObsError(f"OBS refused {request}: {status.get('comment') or status['code']}", status["code"])
            time.sleep(0.25)

    def close(self) -> None:
        self.open.close()

    def _send(self, op: int, data: dict[str, Any]) -> None:
        with suppress(ConnectionClosed):  # The read that follows says why.
            self.socket.send(json.dumps({"op": op, "d": data}))

    def _receive(self, op: int) -> dict[str, Any]:
        try:
            while (message := json.loads(self.socket.recv(PATIENCE_S)))["op"] != op:
                pass
            return dict(message["d"])
        except ConnectionClosed as closed:
            code = closed.rcvd.code if closed.rcvd else 0
            causes = {
                WRONG_PASSWORD: "OBS refused the password. Copy it from Show Connect Info to LEAGUE_OBS_PASSWORD.",
                KICKED: "OBS ended the league's session.",
            }
            raise ObsError(causes.get(code, "OBS closed the connection."), code) from None
        except TimeoutError:
            raise ObsError("OBS stopped answering. Close any dialog that it has open.") from None
        except (ValueError, KeyError, TypeError):
            raise ObsError("What answers at LEAGUE_OBS_URL is not obs-websocket 5.") from None
