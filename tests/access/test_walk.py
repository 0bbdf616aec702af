"""Every address, socket and MCP tool, as each of four roles. who_gets_what.txt says what they should get."""

import json
import re
from contextlib import contextmanager
from http.cookies import SimpleCookie
from itertools import product
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx2
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connection, transaction
from django.test import Client, override_settings
from django.urls import resolve

from league import asgi
from league.accounts import limits
from league.api import lane, mount, tools
from tests.support.awkward import FAULTS, faults_in_page
from tests.support.routes import patterns
from tests.support.seasons import downloaded, short_final  # noqa: F401
from tests.support.secrets import cards_in
from tests.support.videos import make_video  # noqa: F401
from tests.support.world import ROLES, world  # noqa: F401

HOST, CSRF, DOOR = "127.0.0.1:8000", "x" * 32, "broadcast.remote.pairing"
SIGN_IN = "/account/sign-in/", "/admin/login/"
WRITE = re.compile(r'(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)')
# A session, the answer kept for a retry, and the row that writers lock.
BOOKKEEPING = {"django_session", "league_firstanswer", "house_head"}


class Row(NamedTuple):
    method: str
    address: str
    answers: dict
    sent: str


class Answer(NamedTuple):
    status: str
    text: str = ""
    headers: dict = {}


def rows_of(things):
    for line in (Path(__file__).parent / "who_gets_what.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            names = Template(line).get_identifiers()
            for values in product(*(one if isinstance(one := things[name], list) else [one] for name in names)):
                filled = Template(line).substitute(dict(zip(names, values, strict=True)))
                method, address, *rest = filled.split(maxsplit=6)
                yield Row(method, address, dict(zip(ROLES, rest, strict=False)), "".join(rest[4:]))


def cookies_of(caller):
    return "; ".join([f"csrftoken={CSRF}", *(f"{name}={one.value}" for name, one in caller.site.cookies.items())])


def request(row, caller, forged=False):
    """A forged one is what another site could make a browser send: its cookies, and no token of either kind."""
    proof = caller.headers if row.address.startswith("/api/v1/") else {"X-CSRFToken": CSRF}
    kind = "application/json" if row.sent.startswith("{") else "application/x-www-form-urlencoded"
    BROWSER.cookies = SimpleCookie(cookies_of(caller))
    answer = BROWSER.generic(
        row.method, row.address, row.sent, kind, headers={"Host": HOST} | ({} if forged else proof)
    )
    status = "in" if answer.get("Location", "").startswith(SIGN_IN) else str(answer.status_code)
    return Answer(status, downloaded(answer), dict(answer.headers))


def knock(row, caller):
    with override_settings(ROOT_URLCONF=DOOR):
        return request(row._replace(method="POST"), caller)


@async_to_sync
async def connect(row, caller, forged=False):
    headers = {"host": HOST, "origin": f"http://{'elsewhere.test' if forged else HOST}", "cookie": cookies_of(caller)}
    socket = WebsocketCommunicator(
        asgi.application, row.address, [(k.encode(), v.encode()) for k, v in headers.items()]
    )
    opened, _ = await socket.connect(30)
    answer = Answer("101", await socket.receive_from(30)) if opened else Answer("403")
    await socket.disconnect(timeout=30)
    return answer


@async_to_sync
async def call_tool(row, caller, forged=False):
    manager, params = tools.session_manager(), {"name": row.address, "arguments": json.loads(row.sent or "{}")}
    headers = {"Accept": "application/json, text/event-stream", "Cookie": cookies_of(caller)}
    async with manager.run(), httpx2.AsyncClient(transport=httpx2.ASGITransport(manager.handle_request)) as client:
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        answer = await client.post(
            f"http://{HOST}/mcp", json=message, headers=headers | ({} if forged else caller.headers)
        )
    return Answer(answer.json()["result"]["structuredContent"].get("error", "200"), answer.text)


BROWSER = Client(enforce_csrf_checks=True)
WAYS = {"GET": request, "POST": request, "DOOR": knock, "SOCKET": connect, "TOOL": call_tool}


@contextmanager
def undone():
    """Yields the tables that are changed meanwhile, and then puts them back."""
    changed = set()

    def watch(execute, sql, params, many, context):
        done = execute(sql, params, many, context)
        if (written := WRITE.match(sql)) and (context["cursor"].rowcount > 0 or " RETURNING " in sql):
            changed.update({written[1]} - BOOKKEEPING)
        return done

    limits._minutes.clear()
    with transaction.atomic(), connection.execute_wrapper(watch):
        yield changed
        transaction.set_rollback(True)


def attempt(row, caller, **options):
    with undone() as changed:
        answer = WAYS[row.method](row, caller, **options)
    return answer._replace(status=answer.status + "*" * bool(changed))


def leaks(world, row, role, answer):  # noqa: F811
    told = f"{answer.headers} {answer.text}"
    yield from (secret for secret, allowed in world.secrets.items() if role not in allowed and secret in told)
    for table, cards in world.cards.items():
        if table in row.address + row.sent and not answer.status.endswith("*"):  # A move may end in a showdown.
            yield from (card for card in cards_in(told) & cards.keys() if role not in cards[card])


def misreadings(row, answer):
    kind = answer.headers.get("Content-Type", "").partition(";")[0]
    if answer.text and kind in FAULTS:
        yield from FAULTS[kind](answer.text)
    if answer.headers:
        yield from (header for header in answer.headers.values() if re.search(r"<xss|\"xss", header))
        if "default-src 'self'" not in answer.headers["Content-Security-Policy"]:
            yield "no policy"
        if answer.headers["X-Content-Type-Options"] != "nosniff":
            yield "sniffable"
    if row.method == "SOCKET" and answer.text:  # An overlay's board is the one thing that a script inserts as markup.
        yield from faults_in_page(json.loads(answer.text).get("studio", {}).get("board", ""))
    if row.method == "TOOL" and "xss" in answer.text:
        yield "an outsider's text, for a model to read"


def route_of(row):
    path = urlsplit(row.address).path
    if row.method == "SOCKET":
        return "SOCKET", next(str(route.pattern) for route in asgi.sockets if route.resolve(path[1:]))
    if row.method == "TOOL":
        return "TOOL", row.address
    return ("DOOR", resolve(path, DOOR).route) if row.method == "DOOR" else ("PAGE", resolve(path).route)


def all_routes():
    beside_django = [str(route.pattern) for route in mount.routes if not str(route.pattern).startswith("mcp")]
    return {
        *(("PAGE", route) for route in [*patterns(), *beside_django]),
        *(("DOOR", route) for route in patterns(DOOR)),
        *(("SOCKET", str(route.pattern)) for route in asgi.sockets),
        *(("TOOL", name) for name in tools.TOOLS),
    }


def by_the_other_method(rows):
    """A GET in place of each POST that has none, and the other way about. None of these may change anything."""
    by_route = {(row.method, route_of(row)): row for row in rows if row.method in ("GET", "POST")}
    for (method, route), row in by_route.items():
        other = "GET" if method == "POST" else "POST"
        if (other, route) not in by_route and not (method == "GET" and "*" in str(row.answers)):
            yield row._replace(method=other, address=f"{row.address}?{row.sent}" if row.sent else row.address)


@pytest.fixture
def one_connection(monkeypatch):
    """Sockets and tools use this thread's, since the world is never committed."""
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    monkeypatch.setattr(lane, "in_lane", lambda job, acts=False: sync_to_async(job)())
    monkeypatch.setattr(tools, "database_sync_to_async", lambda job, **_: sync_to_async(job))


def test_each_role_gets_what_the_table_says_with_no_secret_in_it_and_text_as_text(world, one_connection):  # noqa: F811
    rows, faults, met = list(rows_of(world.things)), [], set()
    assert set(map(route_of, rows)) == all_routes()

    for row, (role, caller) in product(rows, world.roles.items()):
        answer, where = attempt(row, caller), f"{row.method} {row.address} as {role}"
        if answer.status != row.answers[role]:
            faults.append(f"{where}: {answer.status}, not {row.answers[role]}")
        faults += [f"{where} shows {secret}" for secret in leaks(world, row, role, answer)]
        faults += [f"{where} has {markup}" for markup in misreadings(row, answer)]
        met |= {secret for secret in world.secrets if secret in answer.text}
        met |= {answer.headers.get("Content-Type", "").partition(";")[0]} if "xss" in answer.text else set()
        worth_forging = answer.status == "101" or (answer.status.endswith("*") and row.method != "GET")
        if worth_forging and attempt(row, caller, forged=True).status not in ("401", "403", "no_token"):
            faults.append(f"{where} works from another site")

    for row in by_the_other_method(rows):
        if attempt(row, world.roles["staff"]).status.endswith("*"):
            faults.append(f"{row.method} {row.address} changes something")

    assert not faults, "\n".join(faults)
    # What was planted was really there to be found.
    assert met >= {*FAULTS, *(secret for secret, allowed in world.secrets.items() if allowed)}
