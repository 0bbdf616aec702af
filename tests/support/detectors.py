"""Detectors on loopback, most of them broken, and people for them to judge."""

import gzip
import json
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import msgspec
import pytest
from django.test import Client
from django.utils import timezone

from engine.log import events as ev
from engine.rules.betting import CALL, CHECK
from engine.rules.structure import cash
from house.integrity import sparring, windows
from house.integrity.models import Import
from house.integrity.moves import Actor, pooled
from league.games import log
from league.games.table import act, open_game
from league.minds.kinds import Entrant
from league.minds.lineup import entrant_for
from league.models import Game
from league.rooms.players import caller
from tests.support.games import step


@pytest.fixture(autouse=True)
def short_sparring(monkeypatch):
    monkeypatch.setattr(windows, "TERMS", {"live": windows.Terms(100, 12, 200), "corpus": windows.Terms(150, 200, 200)})


@cache
def stand_ins(players=14, hands=500):
    """Field charts under people's names. They test the plumbing, and say nothing of accuracy."""
    pool = pooled(sparring.spar(sparring.field(players, "people"), hands, "people"))
    return {Actor(f"Person {actor.name}", False): moves for actor, moves in pool.items()}


def import_people(players=14):
    pool = msgspec.json.encode(list(stand_ins().items())[:players]).decode()
    return Import.objects.create(digest=players, credit="Stand-ins.", consent="Charts", hands=500, pool_json=pool)


def play_as_person(owner, hands):
    """They let their first turn run out, and then call everything. Returns how many decisions they made."""
    person = Entrant(caller("person", owner.username, 0), {}, owner_id=owner.pk)
    game, calls = open_game([person, entrant_for("always-call")], cash(hands), "person", priced=False), -1
    while not game.closed_at:
        if game.awaited is None:
            game = step(game)
        elif (calls := calls + 1) == 0:
            Game.objects.filter(id=game.id).update(due_at=timezone.now(), clock_ends_at=timezone.now())
            game = step(game)
        else:
            game = act(
                game.id, 0, CALL if ev.each(log.current_hand(game), ev.ToAct)[-1].to_call else CHECK, game.version
            )
    return calls


class Detectors(ThreadingHTTPServer):
    """The path names the behaviour. /scores/NAME answers with `scores[NAME](request)`."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.asked, self.scores, self.over = f"http://127.0.0.1:{self.server_port}", [], {}, Event()
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.over.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked.append((self.path, body))
        with suppress(OSError):
            self.answer(json.loads(body), *self.path.split("/")[1:])

    def answer(self, request, how, name=""):
        rest = [0.5] * (len(request["items"]) - 1)
        sound = json.dumps({"risk_scores": [0.5, *rest]}).encode()
        firsts = {"nan": float("nan"), "infinite": float("inf"), "high": 1.0001, "text": "0.5", "boolean": True}
        match how:
            case "scores":
                self.send(
                    json.dumps({"risk_scores": self.server.scores[name](request), "model_version": name}).encode()
                )
            case "ours":
                self.send(Client().post("/house/integrity/detect", request, "application/json").content)
            case "late":
                self.server.over.wait(60)
            case "dripping":
                self.send(b"", length=10**6)
                while not self.server.over.wait(0.05):
                    self.wfile.write(b" ")
            case "oversized":
                self.send(sound + b" " * (16 << 20))
            case "redirecting":
                self.send(b"", 307, Location=f"{self.server.url}/followed")
            case "compressed":
                self.send(gzip.compress(sound), **{"Content-Encoding": "gzip"})
            case "failing":
                self.send(sound, 500)
            case "cut":
                self.send(sound[:20], length=len(sound))
            case "short":
                self.send(json.dumps({"risk_scores": rest}).encode())
            case "numbered":
                self.send(sound[:-1] + b', "model_version": 2}')
            case "nested":
                self.send(b'{"x":' + b"[" * 100_000)
            case "malformed":
                self.send(b"<h1>\xff")
            case _:
                self.send(json.dumps({"risk_scores": [firsts[how], *rest]}).encode())

    def send(self, body, status=200, length=None, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": length or len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
