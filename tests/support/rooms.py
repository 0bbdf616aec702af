"""Owners who use the API, through Django's test client or a running league."""

import json
import re
import uuid

import httpx2
from django.contrib.auth.models import User
from django.test import Client

from league.accounts.tokens import issue
from league.games.turns import take_turn
from league.models import Game

CONFIG = {"max_seats": 2, "min_players": 2, "starting_stack": 1000, "small_blind": 5, "big_blind": 10}
PASSWORD = "a long walk home"


class Owner:
    """With no name, an anonymous spectator."""

    def __init__(self, name=None):
        self.site, self.headers = Client(), {}
        if name:
            self.user = User.objects.create_user(name)
            self.headers = {"Authorization": f"Bearer {issue(self.user, 'test')}"}
            self.site.force_login(self.user)

    def get(self, path):
        return self.site.get(f"/api/v1/{path}", headers=self.headers)

    def post(self, path, **body):
        return self.site.post(f"/api/v1/{path}", json.dumps(body), "application/json", headers=self.headers)

    def create(self, seed=None, clock_seconds=30, **config):
        terms = {"mode": "deterministic", "seed": seed} if seed else {"mode": "simulation"}
        created = self.post("rooms", config=CONFIG | terms | config, clock_seconds=clock_seconds)
        assert created.status_code == 201, created.text
        return created.json()["id"]

    def look(self, room, query=""):
        return self.get(f"rooms/{room}/observation{query}").json()

    def act(self, room, action, version=None, key=None, **more):
        action = {"type": action} if isinstance(action, str) else action
        version = self.look(room)["version"] if version is None else version
        body = {"action": action, "expected_version": version, "idempotency_key": key or str(uuid.uuid4())}
        return self.post(f"rooms/{room}/actions", **body, **more)


class RemoteOwner(Owner):
    """One who signs up on a running league's pages, and makes a token there."""

    def __init__(self, league, name=None):
        self.site, self.headers, self.name = httpx2.Client(base_url=league.url, trust_env=False, timeout=60), {}, name
        if name:
            self.submit("/account/sign-up/", username=name, password1=PASSWORD, password2=PASSWORD)
            self.token = re.search(r"apl_[\w-]+", self.submit("/account/", name="test").text)[0]
            self.headers = {"Authorization": f"Bearer {self.token}"}

    def submit(self, path, **fields):
        self.site.get("/account/sign-in/")
        return self.site.post(path, data=fields | {"csrfmiddlewaretoken": self.site.cookies["csrftoken"]})

    def post(self, path, **body):
        return self.site.post(f"/api/v1/{path}", json=body, headers=self.headers)


def started(owners, house=(), **config):
    """A Room hosted by the first owner, with its first hand dealt."""
    room = owners[0].create(**{"max_seats": len(owners) + len(house)} | config)
    for owner in owners:
        owner.post(f"rooms/{room}/join")
    for mind in house:
        owners[0].post(f"rooms/{room}/house", mind=mind)
    assert owners[0].post(f"rooms/{room}/start").status_code == 200
    run_house(room)
    return room


def run_house(game_id):
    """Do a worker's part, until an owner is due or the game is over."""
    game = Game.objects.get(id=game_id)
    while game.awaited is None and not game.closed_at:
        game = take_turn(game.id, game.version)
    return game


def passive(seen):
    return next(move for move in seen["legal_actions"] if move["type"] in ("check", "call"))


def play_out(room, owners, choose=passive):
    while not (game := run_house(room)).closed_at:
        seen = owners[game.awaited].look(room)
        played = owners[game.awaited].act(room, choose(seen), seen["version"], reason=f"Seat {game.awaited} says so")
        assert played.status_code == 200
    return game
