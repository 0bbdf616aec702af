"""Jobs that take more than one request. Each sets up, and returns the part to time."""

import uuid
from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

from benchmarks import inputs
from benchmarks.scene import Scene
from tests.support.processes import until
from tests.support.rooms import RemoteOwner

Timed = Callable[[], object]
Tool = Callable[..., dict[str, Any]]


def over_rest(owner: RemoteOwner, name: str, room_id: str, **body: Any) -> dict[str, Any]:
    reply = owner.post(f"rooms/{room_id}/actions", **body) if body else owner.get(f"rooms/{room_id}/observation")
    return reply.raise_for_status().json()


def over_mcp(owner: RemoteOwner, name: str, **arguments: Any) -> dict[str, Any]:
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    headers = owner.headers | {"Accept": "application/json, text/event-stream"}
    result = owner.site.post("/mcp", json=call, headers=headers).raise_for_status().json()["result"]
    if result.get("isError"):
        raise RuntimeError(result)
    return result["structuredContent"]


def room(tool: Tool) -> Callable[[Scene, int], Timed]:
    """Two agents fold in turn. A flop would set the server grading, behind the jobs that follow."""

    def prepare(scene: Scene, hands: int) -> Timed:
        room_id = scene.owners[0].create(starting_stack=10**6, max_hands=hands + 1)
        for owner, step in zip(cycle(scene.owners), ["join", "join", "start"]):
            owner.post(f"rooms/{room_id}/{step}").raise_for_status()

        def has_folded(owner: RemoteOwner) -> bool:
            seen = tool(owner, "get_observation", room_id=room_id)
            if seen["legal_actions"]:
                fence = {"expected_version": seen["version"], "idempotency_key": uuid.uuid4().hex}
                tool(owner, "submit_action", room_id=room_id, action={"type": "fold"}, **fence)
            return bool(seen["legal_actions"])

        tool(scene.owners[0], "get_observation", room_id=room_id)  # The first call loads the MCP SDK.
        return lambda: list(islice(filter(has_folded, islice(cycle(scene.owners), 100 * hands)), hands))

    return prepare


def study(scene: Scene, combos: int) -> Timed:
    owner, spot = scene.owners[0], inputs.spot(scene, combos)

    def solve() -> None:
        page = owner.submit("/study/", big_blind=100, **spot).headers["location"]
        until(lambda: "Solved to" in owner.site.get(page).text)

    return solve


def detect(scene: Scene, count: int) -> Timed:
    body = inputs.items(scene, count)
    return lambda: scene.visitor.post("/house/integrity/detect", content=body).raise_for_status()
