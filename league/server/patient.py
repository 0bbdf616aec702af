"""Daphne takes whatever is sent as fast as it is made, and keeps in memory all that a slow reader has yet to get."""

import asyncio
from typing import Any

from daphne.server import Server

from league.server import delivery, intake


class Valve(asyncio.Event):
    """Twisted shuts it while the socket's buffer is full."""

    pauseProducing = asyncio.Event.clear  # noqa: N815
    resumeProducing = stopProducing = asyncio.Event.set  # noqa: N815


class PatientServer(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        intake.bound(self)
        super().listen_success(port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message.get("type") == "websocket.send" and message.get("text"):
            if protocol.state == protocol.STATE_OPEN:
                delivery.deliver(protocol, message["text"])
            return
        if message.get("type") == "websocket.accept" and protocol.state == protocol.STATE_CONNECTING:
            delivery.welcome(protocol)
        if message.get("type") == "http.response.body" and protocol.channel and not protocol.finished:
            if not message.get("more_body"):
                if protocol.producer:
                    protocol.unregisterProducer()
            elif protocol.producer:
                await protocol.producer.wait()
            else:
                protocol.registerProducer(Valve(), streaming=True)
                protocol.producer.set()
        await super().handle_reply(protocol, message)
