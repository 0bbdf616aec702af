"""The operations on Rooms as MCP tools."""

import json
import re
from functools import partial
from typing import Any

import msgspec
from channels.db import database_sync_to_async
from django.conf import settings
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings

from league.api import lane
from league.api.operation import MOST_BYTES, Asking, Caller, Operation, identify, throttle_s
from league.api.rooms import OPERATIONS
from league.api.schema import json_schema
from league.rooms.refusals import RefusedError, ThrottledError
from league.rooms.retries import Answer

TOOLS = {operation.name: operation for operation in OPERATIONS}
ROOM_ID = "[a-z0-9]{1,16}"
INSTRUCTIONS = """\
No-limit hold'em for play money. Call create_room or list_rooms, then join_room; the host calls start_room. Until \
status is closed, call get_observation with wait=30, and when legal_actions is not empty, call submit_action with one \
of them, that observation's version, and a new idempotency_key. A seat that lets its clock run out checks or folds."""


def session_manager() -> StreamableHTTPSessionManager:
    server = Server("agent-poker-league", instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool)
    hosts = [f"{host}{port}" for host in settings.ALLOWED_HOSTS for port in ("", ":*")]
    origins = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
    security = TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins, validate_host="*" not in hosts)
    return StreamableHTTPSessionManager(
        server, json_response=True, stateless=True, security_settings=security, max_request_body_size=MOST_BYTES
    )


async def list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[_tool(operation) for operation in OPERATIONS])


async def call_tool(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> types.CallToolResult:
    request: Any = context.request
    authorization, address = request.headers.get("authorization", ""), request.client.host if request.client else ""
    try:
        operation, asked, parts = _read(params.name, dict(params.arguments or {}))
        await lane.until_due(authorization, parts.get("room_id", ""), asked)
        job = partial(_answer, operation, authorization, address, asked, parts)
        elsewhere = database_sync_to_async(job, thread_sensitive=False)
        status, body = await (lane.in_lane(job, operation.method == "POST") if operation.urgent else elsewhere())
    except RefusedError as error:
        status, body = error.status, msgspec.json.encode(error.refusal).decode()
    return types.CallToolResult(
        content=[types.TextContent(text=body)], structured_content=json.loads(body), is_error=status >= 400
    )


def _tool(operation: Operation) -> types.Tool:
    schema = json_schema(operation.asks)
    schema["properties"] = {part: {"type": "string"} for part in operation.parts} | schema["properties"]
    schema["required"] = [*operation.parts, *schema["required"]]
    hints = types.ToolAnnotations(read_only_hint=operation.method == "GET", open_world_hint=False)
    return types.Tool(name=operation.name, description=operation.run.__doc__, input_schema=schema, annotations=hints)


def _read(name: str, arguments: dict[str, Any]) -> tuple[Operation, Asking, dict[str, str]]:
    if name not in TOOLS:
        raise RefusedError(404, "no_such_tool", f"The tools are {', '.join(TOOLS)}.")
    parts = {part: arguments.pop(part, None) for part in TOOLS[name].parts}
    if not all(isinstance(part, str) and re.fullmatch(ROOM_ID, part) for part in parts.values()):
        raise RefusedError(400, "invalid_request", "room_id must be the `id` of a Room.")
    try:
        return TOOLS[name], msgspec.json.decode(json.dumps(arguments), type=TOOLS[name].asks), parts
    except ValueError as error:
        raise RefusedError(400, "invalid_request", f"{error}.") from None


def _answer(operation: Operation, authorization: str, address: str, asked: Asking, parts: dict[str, str]) -> Answer:
    owner_id = identify(authorization, address)
    if wait_s := throttle_s(owner_id, address):
        raise ThrottledError(wait_s)
    return operation.answer(operation.admit(Caller(owner_id, is_model=True)), asked, parts)
