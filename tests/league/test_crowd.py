import asyncio
import json
import socket
import sys
from functools import wraps
from itertools import dropwhile
from threading import Barrier

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from channels.testing import HttpCommunicator
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError

from broadcast.table import gallery
from engine.log import events as ev
from engine.log.verify import verify
from league.games import feed
from league.server import doorman
from league.server.together import together
from tests.support.games import finish, logged, seat
from tests.support.model_server import CALL, Stream
from tests.support.needs import ROOT
from tests.support.processes import LEAGUE, until

TABLES, SPECTATORS, OPEN_FILES = 24, 300, 256
FOLD = '{"action": "fold"}'
OPEN_TABLES = f"""
from engine.rules.structure import cash
from league.games.table import open_game
from league.minds.lineup import entrant_for
print(*(open_game([entrant_for("model:m")] * 2, cash(1), hosted=True).id for _ in range({TABLES})))
"""


def on_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 120))

    return run


async def frames_to_the_end(viewer):
    frames = []
    while not frames or frames[-1]["step"] != "closed":
        frames += json.loads(await viewer.recv())["frames"]
    await viewer.close()
    # What comes before the action depends on when this viewer arrived.
    return list(dropwhile(lambda frame: frame["step"] != "action", frames))


def test_many_tables_think_at_once_before_a_crowd(league, model):
    everybody = Barrier(TABLES + 1, timeout=120)

    def answer(request):
        everybody.wait()
        return FOLD

    model.answer = answer
    league.env |= model.env | {"LEAGUE_HOUSE": "0", "LEAGUE_SCHOOL": "off", "LEAGUE_TAPE": "off"}
    games = league.run("shell", "--no-imports", "-c", OPEN_TABLES).stdout.split()
    league.spawn(
        "sh", "-c", f'ulimit -Sn {OPEN_FILES}; exec "$@"', "sh", *LEAGUE, "up", "--no-show", "--port", league.port
    )
    until(lambda: everybody.n_waiting == TABLES and league.get("/healthz"))

    async def watch():
        address = f"ws://127.0.0.1:{league.port}/ws/games/{games[0]}/"
        options = {"origin": league.url, "proxy": None, "open_timeout": 60, "ping_interval": None}
        crowd = await asyncio.gather(*(connect(address, **options) for _ in range(SPECTATORS)))
        assert len({json.loads(await viewer.recv())["game"] for viewer in crowd}) == 1
        model.script(FOLD)
        everybody.wait()
        return await asyncio.gather(*map(frames_to_the_end, crowd))

    first, *others = asyncio.run(asyncio.wait_for(watch(), 120))
    assert [frame["says"] for frame in first if frame["step"] == "action"] == ["folds"]
    assert all(frames == first for frames in others)
    until(lambda: json.loads(league.get("/healthz"))["playing"] == 0)
    for game in games:
        log = league.get(f"/games/{game}/export/jsonl/")
        assert verify(log.splitlines(), False).actions == 1 and '"fallback"' not in log
    assert len(model.requests) == 3 * TABLES  # Two warm-ups and a decision, none of them paid for twice.
    assert "Traceback" not in league.output


ECHO_TO_ALL = """
from league.server.patient import PatientServer

async def echo(scope, receive, send, everybody=[]):
    await receive()
    everybody.append(send)
    await send({"type": "websocket.accept"})
    while text := (await receive()).get("text"):
        for tell in everybody:
            await tell({"type": "websocket.send", "text": text * 10_000})

server = PatientServer(echo, ["tcp:0:interface=127.0.0.1"], verbosity=0)
server.ready_callable = lambda: print(server.listening_addresses[0][1], flush=True)
server.run()
"""


@on_a_loop
async def test_a_stalled_viewer_is_dropped_while_a_slow_one_loses_nothing(league):
    league.spawn(sys.executable, "-c", ECHO_TO_ALL, cwd=ROOT)
    address = f"ws://127.0.0.1:{int(until(lambda: league.output))}/"
    stalled, slow, keen = [await connect(address, proxy=None, max_queue=1) for _ in range(3)]
    stalled.transport.pause_reading()
    said = [f"{number} ♠ " * 10_000 for number in range(120)]  # Eight times what the server holds for a viewer.
    for first in range(0, len(said), 8):
        slow.transport.pause_reading()
        for text in said[first : first + 8]:
            await keen.send(text[: len(text) // 10_000])
            assert await keen.recv() == text
        slow.transport.resume_reading()
        assert [await slow.recv() for _ in range(8)] == said[first : first + 8]
    stalled.transport.resume_reading()
    with pytest.raises(ConnectionClosedError):
        for text in said:
            assert await stalled.recv() == text


@on_a_loop
async def test_callers_share_a_run_but_never_one_that_began_before_they_asked():
    runs, began, may_end = [], asyncio.Event(), asyncio.Event()

    async def job():
        runs.append(None)
        began.set()
        await may_end.wait()
        return 1 // (3 - len(runs)), len(runs)

    early = asyncio.gather(*(together("key", job) for _ in range(3)))
    await began.wait()
    late = asyncio.gather(*(together("key", job) for _ in range(3)))
    may_end.set()
    assert [run for _, run in [*await early, *await late]] == [1, 1, 1, 2, 2, 2]
    with pytest.raises(ZeroDivisionError):
        await together("key", job)


class Pages:
    """Each answer is the cookie that the page was made with."""

    def __init__(self, headers=()):
        self.made, self.inside, self.most_inside, self.headers = 0, 0, 0, headers

    async def __call__(self, scope, receive, send):
        self.made, self.inside = self.made + 1, self.inside + 1
        self.most_inside = max(self.most_inside, self.inside)
        for _ in range(5):
            await asyncio.sleep(0)
        self.inside -= 1
        await send({"type": "http.response.start", "status": 200, "headers": self.headers})
        await send({"type": "http.response.body", "body": dict(scope["headers"]).get(b"cookie", b"")})

    @async_to_sync
    async def visit(self, path, cookies):
        door = doorman.Doorman(self, shared={"home"})
        visits = [HttpCommunicator(door, "GET", path, headers=[(b"cookie", cookie)]) for cookie in cookies]
        return [answer["body"] for answer in await asyncio.gather(*(visit.get_response(60) for visit in visits))]


def test_strangers_share_a_spectators_page_that_holds_nothing_of_theirs():
    pages = Pages()
    assert pages.visit("/", [b"csrftoken=%d" % number for number in range(100)]) == [b""] * 100
    assert pages.made == 1


@pytest.mark.parametrize(
    ("path", "cookie", "headers"),
    [("/", b"sessionid", ()), ("/", b"messages", ()), ("/hands/", b"a", ()), ("/", b"a", [(b"Set-Cookie", b"a=1")])],
)
def test_any_other_page_is_made_for_its_own_visitor_and_few_at_once(path, cookie, headers):
    pages, cookies = Pages(headers), [b"%s=%d" % (cookie, number) for number in range(100)]
    assert pages.visit(path, cookies) == cookies
    assert 1 < pages.most_inside <= doorman.MOST_READS


@on_a_loop
async def test_an_action_and_a_health_check_pass_a_queue_for_pages():
    async def pages(scope, receive, send):
        await (asyncio.Future() if scope["path"] == "/slow/" else Pages()(scope, receive, send))

    door = doorman.Doorman(pages, shared=set())
    queue = [HttpCommunicator(door, "GET", "/slow/") for _ in range(2 * doorman.MOST_READS)]
    for visit in queue:
        await visit.send_input({"type": "http.request"})
    for method, path in (("POST", "/play/a/act/"), ("GET", "/healthz")):
        assert (await HttpCommunicator(door, method, path).get_response(60))["status"] == 200
    assert door.reading.locked()


@on_a_loop
async def test_an_audience_that_falls_behind_skips_to_the_latest_and_an_empty_gallery_unsubscribes():
    class Watcher(asyncio.Queue):
        hear = asyncio.Queue.put

    async with gallery.seated(watcher := Watcher(), "behind"):
        behind = gallery._galleries["behind"]
        for text in ("old", "older than the last", "last"):
            behind.news.put_nowait((-gallery.STALE_S, text))
        assert await watcher.get() == "last"
    await asyncio.wait([behind.following])
    assert "behind" not in get_channel_layer().groups


@pytest.mark.django_db(transaction=True)
def test_a_model_thinks_on_while_redis_is_down(model, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.CLUSTER, settings.CELERY_BROKER_URL = True, f"redis://127.0.0.1:{deaf.getsockname()[1]}"
        model.script(CALL, CALL, Stream([{"reasoning": "Hm"}, 0.5, {"content": FOLD}]))
        try:
            game = finish(seat("model:m", "model:m"))
        finally:
            feed._redis.cache_clear()
    assert [(decided.action.verb, decided.note) for decided in logged(game, ev.Decided)] == [("fold", "")]
