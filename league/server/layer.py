import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class LoopLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The in-memory layer, safe to send to from any thread. The stock one does not wake the server's loop."""

    loop: asyncio.AbstractEventLoop | None = None

    async def new_channel(self, prefix: str = "specific.") -> str:
        self.loop = asyncio.get_running_loop()
        return str(await super().new_channel(prefix))

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self.loop and not self.loop.is_closed():
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(super().group_send(group, message), self.loop))
