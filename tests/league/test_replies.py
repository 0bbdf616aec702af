import json
import random

import pytest

from engine.rules.betting import Legal
from league.minds.answers import interpret
from league.minds.replies import read_reply, thought_so_far
from tests.support.needs import shared

FACING = Legal(("fold", "call", "raise"), 20, 40, 2000)
FREE = Legal(("check", "raise"), 0, 10, 2000)
CLOSED = Legal(("fold", "call"), 20)


def read(reply, legal=FACING, reasoning=""):
    reading = interpret(read_reply(reply, reasoning), legal)
    return " ".join(str(part) for part in (reading.action.verb, reading.action.to, reading.how) if part)


def test_the_reference_replies_are_read_as_meant(command):
    path = shared("model-replies.json")
    for case, got in zip(json.loads(path.read_text()), command("replies", path), strict=True):
        assert case["expect"].items() <= got.items(), case["name"]


@pytest.mark.parametrize(
    ("reply", "plays"),
    [
        ('{"Action": "All-In"}', "raise 2000 clean"),
        ('{"action": "raise", "amount": "$1,200"}', "raise 1200 clean"),
        ('{"action": "raise", "amount": 99.9}', "raise 99 clean"),
        ('{"action": "raise", "amount": 9999}', "raise 2000 clean"),
        ('{"action": "raise", "amount": 39}', "call clean"),
        ('{"action": "raise", "amount": true}', "call clean"),
        ('{"action": "check"} so I call', "fold fallback"),
        ('{"action": "dance"}', "fold fallback"),
        ('[{"action": "call"}]', "call clean"),
        ('<tool_call>{"name": "act", "arguments": {"action": "call"}}</tool_call>', "call clean"),
        ('{"action": "call", "reason": "no <think> needed"}', "call clean"),
        ('{"action": "call"}<THINKING>{"action": "fold"}', "call clean"),
        ('{"action": "raise", "amount":\n</think>{"action": "call"}', "call clean"),
        ('{"action": "raise", "amount": \nSorry, again: {"action": "call"}', "call clean"),
        ('{"action": "call"} {"action": "raise", "amount": 12', "call clean"),
        ('{"action": "call"} {"action": "raise", "amount": 120, "rea', "raise 120 salvaged"),
        ('{"action": "call"} {"action": "fold", "rea', "fold salvaged"),
        ("{'action': 'raise', 'amount': 60}", "raise 60 salvaged"),
        ("{action: raise, amount: 60}", "raise 60 salvaged"),
        ("{“action”: “call”}", "call salvaged"),
        ('{"action": "call",}', "call salvaged"),
        ('{"action": "call", "amount": NaN}', "call salvaged"),
        ('{"action": "raise" "amount": 60}', "raise 60 salvaged"),
        ('{"action": "raise", "amount": 1,200, "reason": "x"}', "raise 1200 salvaged"),
        ('{"action": "raise", "amount": 1,2', "fold fallback"),
        ('{"action": "raise", "amount": "12', "fold fallback"),
        ('{"action": "raise", "amount": 40 + 60}', "fold fallback"),
        ('{"read": {"action": "raise", "amount": 160}, "action": "call", "rea', "call salvaged"),
        ('{"read": {"action": "raise", "amount": 160}, "act', "fold fallback"),
        ('{"history": [{"action": "call"}, {"action": "call"}], "act', "fold fallback"),
        ('{"reason": "his line, action: call, is odd', "fold fallback"),
        ("I call.", "fold fallback"),
    ],
)
def test_a_reply_facing_a_bet(reply, plays):
    assert read(reply) == plays


def test_what_cannot_be_played_becomes_the_nearest_action_that_risks_no_more():
    assert read('{"action": "fold"}', FREE) == read('{"action": "call"}', FREE) == "check clean"
    assert read('{"action": "raise", "amount": 80}', CLOSED) == read('{"action": "all in"}', CLOSED) == "call clean"


def test_reasoning_counts_only_when_it_is_nothing_but_the_answer():
    assert read("", reasoning=' {"action": "call"}\n') == "call clean"
    assert (
        read("", reasoning='Maybe {"action": "call"}') == read("Hm.", reasoning='{"action": "call"}') == "fold fallback"
    )


def test_a_streaming_thought_never_shows_the_action():
    assert thought_so_far('{"action": "fold", "amou', "") == ""
    assert thought_so_far('{"action": "fold", "reason": "Too \\"rich', "earlier") == 'Too "rich'
    assert thought_so_far("<think>He is weak", "") == "He is weak"


def test_any_mangled_reply_gives_a_legal_action_and_a_fallback_never_bets():
    rng, whole = (
        random.Random(1),
        '<think>x</think>{"action": "raise", "amount": 120, "read": {"a": [1]}, "reason": "ok"}',
    )
    for _ in range(5000):
        text = list(whole)
        for _ in range(rng.randint(1, 6)):
            text[rng.randrange(len(text))] = rng.choice(
                ["", *"{}[]\"':,\\\n9-<>", "\ud800", whole[: rng.randrange(80)]]
            )
        legal = rng.choice([FACING, FREE, CLOSED])
        reading = interpret(read_reply("".join(text)), legal)
        assert not legal.refusal(reading.action)
        assert reading.how != "fallback" or reading.action == legal.default


@pytest.mark.parametrize("junk", ['{"a":', "{a:}", "{", '"', '{"a":"\\"', "<think>", " "])
def test_a_huge_reply_is_read_to_its_end(junk):
    assert read(junk * 30_000 + '\n</think>\n{"action": "call"}') == "call clean"
