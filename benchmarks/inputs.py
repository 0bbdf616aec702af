"""Inputs of any size, drawn from the scene's seed."""

import json
from random import Random

import msgspec

from benchmarks.scene import Scene
from engine.cards import COMBOS, names
from house.integrity import sparring
from house.integrity.contract import Item, request_for
from house.integrity.matching import draw
from house.integrity.moves import pooled

COPY = """
from django.utils import timezone
from benchmarks.copies import GameMould
from league.models import Game
mould, now = GameMould(Game.objects.get(id="{game}")), timezone.now()  # A later copy would be left out as a rerun.
for number in range({copies}):
    mould.pour(f"copy{{number}}", now)
"""
TERMS = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [50, 100, 0]
min_bet = 100
starting_stacks = [10000, 10000, 10000]"""
WORDINGS = (
    '{{"action": "raise", "amount": {}, "reason": "For value."}}',
    '<think>He is weak. {} looks right.</think>\n```json\n{{"action": "call"}}\n```',
    "Having weighed it all up, I raise to {}.",
    "{{'action': 'bet', 'amount': '{} chips',}}",
    "I cannot help with a bet of {}.",
)


def replies(scene: Scene, count: int) -> str:
    rng, context = Random(scene.seed), {"to_call": 100, "legal_actions": ["fold", "call", "raise"]}
    context |= {"min_raise_to": 200, "max_raise_to": 10_000}
    cases = [{"context": context, "reply": rng.choice(WORDINGS).format(rng.randrange(20_000))} for _ in range(count)]
    return scene.write("replies.json", json.dumps(cases))


def scores(scene: Scene, count: int) -> str:
    rng, labels = Random(scene.seed), [item % 2 for item in range(count)]
    risks, actors = [(label + rng.random()) / 2 for label in labels], [item % 50 for item in range(count)]
    return scene.write("scores.json", json.dumps({"risk_scores": risks, "labels": labels, "actor_groups": actors}))


def spot(scene: Scene, combos: int) -> dict[str, object]:
    """A turn, with this many combos in each range."""
    rng = Random(scene.seed)
    board = "".join(names(rng.sample(range(52), 4)))
    oop, ip = (",".join("".join(names(combo)) for combo in rng.sample(COMBOS.tolist(), combos)) for _ in range(2))
    return {"board": board, "oop": oop, "ip": ip, "pot": 550, "stack": 4000}


def histories(scene: Scene, hands: int) -> str:
    """Three see the turn and two the river, which is solved. One flop between two would take longer than all this."""
    rng, written = Random(scene.seed), []
    for number in range(1, hands + 1):
        cards = "".join(names(rng.sample(range(52), 11)))
        deals = [f"d dh p{player + 1} {cards[4 * player : 4 * player + 4]}" for player in range(3)]
        play = f"p3 cbr 250,p1 cc,p2 cc,d db {cards[12:18]},p1 cc,p2 cc,p3 cc,d db {cards[18:20]},p1 cc,p2 cbr 400,"
        play += f"p3 cc,p1 f,d db {cards[20:]},p2 cbr {rng.randrange(300, 2000)},p3 f"
        written += [f"[{number}]", TERMS, f"actions = {json.dumps(deals + play.split(','))}"]
    return scene.write("hands.phhs", "\n".join(written))


def grid(scene: Scene, shows_a_day: int) -> str:
    hours = Random(scene.seed).sample(range(24), shows_a_day)
    shows = (f'[[show]]\nkind = "cash"\ndays = "daily"\nat = "{1 + hour % 12} {"AP"[hour // 12]}M"' for hour in hours)
    parts = ['version = 1\ntime_zone = "Europe/London"', *(f'{show}\nlength = "45 min"' for show in shows)]
    return scene.write("grid.toml", "\n".join(parts))


def items(scene: Scene, count: int) -> bytes:
    """A request for a bot detector."""
    pool = pooled(sparring.spar(sparring.charts(*sparring.PROS), 600, scene.seed))
    halves = {actor._replace(bot=number % 2 == 0): moves for number, (actor, moves) in enumerate(pool.items())}
    drawn = draw(halves, count // 2, count, Random(scene.seed))
    asked = [Item("4.1", str(number), "benchmark", one.decisions) for number, one in enumerate(drawn)]
    return msgspec.json.encode(request_for("benchmark", asked))


def record(scene: Scene, decisions: int) -> None:
    """Playing 100,000 decisions would take minutes, and a reader cannot tell a copy from another game."""
    played = scene["play"]
    scene.command("shell", "-c", COPY.format(game=played["game"], copies=decisions // played["decisions"]))
