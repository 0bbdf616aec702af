import json
import re
import time

import pytest

from engine.dealer import CommittedHand
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import CALL, CHECK, FOLD, Action
from engine.rules.structure import Setup, Stakes, cash
from league.games.models import Seat
from league.minds.arena.menus import flat_offers, sized_offers
from league.minds.arena.state import decision_state
from league.minds.arena.views import written
from league.minds.mind import Turn
from league.minds.model.client import dialect_of
from league.minds.model.mind import ModelMind
from tests.support.model_server import Plain

pytestmark = pytest.mark.django_db


def after(*actions, stacks=(10_000, 10_000), memory=None):
    setup = Setup(9, Stakes(50, 100), stacks, tuple(range(len(stacks))))
    return observe("cash", CommittedHand(cash(1), setup, "arena", actions).events, memory or Memory())


FLOP = after(Action("raise", 275), CALL)
FACING = after(Action("raise", 275), CALL, CHECK, Action("raise", 200))


def decide(seen, name="m", **style):
    dialect_of.cache_clear()
    return ModelMind(name, style=style).decide(seen, Turn(seen.seat, "", time.monotonic() + 20))


@pytest.mark.parametrize(
    ("seen", "sizes"),
    [
        (FLOP, {"small": 182, "medium": 369, "large": 550, "all_in": 9725}),  # 181.5 and 368.5 round up.
        (FACING, {"small": 448, "medium": 703, "large": 950, "all_in": 9725}),  # The call is not added to the pot.
        (after(), {"small": 200, "large": 250, "all_in": 10_000}),  # Medium is within 15 chips of small.
        (after(Action("raise", 275), CALL, stacks=(600, 600)), {"small": 182, "all_in": 325}),
        (after(Action("raise", 10_000)), {}),
    ],
)
def test_sizes_follow_the_arenas_rule(seen, sizes):
    assert {name: offer.action.to for name, offer in sized_offers(seen).items()} == sizes


def test_a_free_fold_is_never_offered_and_a_blind_makes_a_bet_a_raise():
    assert [offer.family for offer in flat_offers(FLOP, 1).values()] == ["check", "bet"]
    assert [offer.family for offer in flat_offers(after(CALL), 1).values()] == ["check", "raise"]


def test_the_state_holds_no_rivals_cards_and_names_the_hand_only_on_the_strategy_track():
    raw, told = (decision_state(FACING, track) for track in ("raw", "strategy"))
    assert raw["hero"] | {"cards": 0} == {
        "id": "P1",
        "name": "P1",
        "seat": 1,
        "position": "BB",
        "stack": 9725,
        "stackBB": 97.2,
        "cards": 0,
        "currentBet": 0,
    }
    assert [(rival["position"], rival["cards"]) for rival in raw["opponents"]] == [("BTN/SB", [])]
    assert [step["potBefore"] for step in raw["actionHistory"]] == [150, 375, 550, 550]
    assert told.keys() - raw.keys() == {"heroHand"}
    assert "heroHand" not in decision_state(after(), "strategy")


def test_every_view_carries_every_fact():
    memory = Memory()
    memory.remember(CommittedHand(cash(1), cash(1).first_hand(2), "past", [Action("raise", 333), FOLD]).events)
    state = decision_state(after(Action("raise", 275), CALL, memory=memory), "strategy", flat_offers(FLOP))
    assert state["publicPlayerStats"][1].items() >= {"vpipPct": 1, "wins": 1, "decisions": 1}.items()

    def rows(value):
        packed = isinstance(value, dict) and "columns" in value
        return [dict(zip(value["columns"], row, strict=True)) for row in value["rows"]] if packed else value

    compact, canonical = written(state, "compact_json"), written(state, "canonical_json")
    assert {name: rows(value) for name, value in json.loads(compact).items()} == json.loads(canonical) == state
    assert len(compact) < len(canonical)
    assert set(re.findall(r"[\w.]+", canonical)) <= set(re.findall(r"[\w.]+", written(state, "markdown")))


def test_a_flat_decision_is_one_call(model):
    model.script('{"decisionId": "h9-a3", "actionId": "a2", "publicReason": "Value."}')
    decision = decide(FLOP, decisions="flat", view="canonical_json")
    assert (decision.action, decision.thought) == (Action("raise", 369), "Value.")
    (request,) = model.requests
    assert request["tools"][0]["function"]["name"] == "play_poker_action"
    assert '"legalActions"' in request["messages"][1]["content"]


def test_a_hierarchical_decision_asks_for_a_size_only_when_it_needs_one(model):
    model.script('{"actionFamily": "RAISE"}', '{"sizeId": "All-In"}', '{"actionFamily": "call"}')
    assert decide(FACING, decisions="hierarchical", view="markdown").action == Action("raise", 9725)
    assert decide(FACING, decisions="hierarchical").action == CALL
    names = [request["tools"][0]["function"]["name"] for request in model.requests]
    assert names == ["choose_action_family", "choose_bet_size", "choose_action_family"]
    assert "legalActions" not in model.requests[0]["messages"][1]["content"]


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        ('{"decisionId": "h1-a1", "actionFamily": "call"}', "another decision"),
        ('{"actionFamily": "check"}', "not open"),
        ('{"actionFamily": ["call"]}', "not open"),
        ('<think>{"actionFamily": "call"}</think> I call.', "no readable"),
    ],
)
def test_a_bad_pick_falls_back(model, reply, trouble):
    model.script(reply)
    decision = decide(FACING, decisions="hierarchical")
    assert (decision.action, decision.how) == (FOLD, "fallback")
    assert trouble in decision.trouble


@pytest.mark.parametrize(
    ("name", "protocol", "path", "state_type"),
    [("typesafe/jev-1.13", "", "/alpha/decisions", dict), ("jev-latest", "jev_native", "/v1/systemone", str)],
)
def test_jev(model, monkeypatch, name, protocol, path, state_type):
    monkeypatch.setenv("OPENAI_PROTOCOL", protocol)
    chosen = {"type": "choice", "choice": "A1", "probabilities": {"A0": 0.2, "A1": 0.5, "A2": 0.19, "A3": 0.1}}
    usage = {"input_tokens": 700, "output_tokens": 3, "cost": 0.0001}
    model.script(Plain({"answers": {"action": chosen, "bluff_spot": {"noul": 0.2}}, "usage": usage}))
    decision = decide(FACING, name, view="canonical_json")
    (request,), (call,) = model.requests, decision.traces
    assert (decision.action, model.paths) == (CALL, [path])
    assert decision.claims.probabilities == pytest.approx(
        {"fold": 20 / 99, "call": 50 / 99, "raise": 29 / 99}, abs=1e-4
    )
    assert isinstance(request["state"], state_type)
    assert request["questions"]["action"]["criteria"]["A1"] == "Call 200"
    assert (call.prompt_tokens, call.cost_usd) == (700, 0.0001)


@pytest.mark.parametrize("body", [{"detail": [{"msg": "bad"}]}, {"answers": {"action": 3}}, "<html>", {"answers": {}}])
def test_jev_garbage_falls_back(model, monkeypatch, body):
    monkeypatch.setattr("league.minds.model.client.RETRY_WAITS_S", ())
    model.script(Plain(body))
    assert decide(FACING, "typesafe/jev-1.13").how == "fallback"


@pytest.mark.django_db(transaction=True)
def test_a_table_can_play_in_an_arena_mode_and_says_so(model, command):
    model.script('{"actionFamily": "fold"}')
    options = "--decisions", "hierarchical", "--track", "strategy", "--view", "compact_json"
    assert command("play", "--seat", "machine", "model:m", "--hands", 1, *options)["fallbacks"] == 0
    assert Seat.objects.get(number=1).label == "m (strategy, hierarchical, compact_json)"
