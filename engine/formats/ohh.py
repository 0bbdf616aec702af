"""Write a hand as Open Hand History 1.4.7 (https://hh-specs.handhistory.org): one object, then a blank line."""

import json
from itertools import count
from typing import Any

from engine.formats.history import SITE, History
from engine.log import events as ev

POSTS = {"ante": "Post Ante", "small_blind": "Post SB", "big_blind": "Post BB"}
PLAY_MONEY = "XPM"


def write_ohh(hand: History) -> str:
    setup, started = hand.setup, f"{hand.dealt_at:%Y-%m-%dT%H:%M:%SZ}"
    record: dict[str, Any] = {
        "spec_version": "1.4.7",
        "site_name": SITE,
        "network_name": SITE,
        "internal_version": str(ev.LOG_VERSION),
        "tournament": hand.tournament,
        "game_number": str(hand.hand_number),
        "start_date_utc": started,
        "table_name": hand.opening.game,
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "table_size": len(hand.names),
        "currency": PLAY_MONEY,
        "dealer_seat": setup.button + 1,
        "small_blind_amount": setup.stakes.small_blind,
        "big_blind_amount": setup.stakes.big_blind,
        "ante_amount": setup.stakes.ante,
        "flags": [] if len(hand.holes) == 1 else ["Observed"],
        "players": [
            {"id": seat, "seat": seat + 1, "name": hand.names[seat], "starting_stack": setup.stacks[seat]}
            for seat in sorted(setup.order)
        ],
        "rounds": _rounds(hand),
        "pots": [
            {
                "number": pot,
                "amount": size,
                "rake": 0,
                "player_wins": [
                    {"player_id": won.seat, "win_amount": won.amount} for won in hand.awards if won.pot == pot
                ],
            }
            for pot, size in enumerate(ev.each(hand.events, ev.PotsGathered)[-1].pots)
        ],
    }
    if len(hand.holes) == 1:
        (record["hero_player_id"],) = hand.holes
    if hand.tournament:
        record["tournament_info"] = {
            "tournament_number": str(hand.game_number),
            "name": f"Sit-n-go {hand.opening.game}",
            "currency": PLAY_MONEY,
            "buyin_amount": 0,
            "fee_amount": 0,
            "initial_stack": hand.opening.structure.stack,
            "type": "STT",
            "flags": ["SNG"],
        }
    return json.dumps({"ohh": record}) + "\n\n"


def _rounds(hand: History) -> list[dict[str, Any]]:
    rounds: list[dict[str, Any]] = [{"street": "Preflop", "actions": []}]
    showdown: list[dict[str, Any]] = []
    stacks = list(hand.setup.stacks)
    for event in hand.events:
        actions = rounds[-1]["actions"]
        match event:
            case ev.Posted():
                stacks[event.seat] -= event.amount
                actions.append(
                    _action(event.seat, POSTS[event.kind], amount=event.amount, is_allin=not stacks[event.seat])
                )
            case ev.HoleCards():
                actions.append(_action(event.seat, "Dealt Cards", cards=event.cards))
            case ev.Acted():
                actions.append(_action(event.seat, event.verb.title(), amount=event.paid, is_allin=event.all_in))
            case ev.BoardDealt():
                rounds.append({"street": event.street.title(), "cards": event.cards, "actions": []})
            case ev.Shown():
                showdown.append(_action(event.seat, "Shows Cards", cards=event.cards))
            case ev.Mucked():
                showdown.append(_action(event.seat, "Mucks Cards"))
    if showdown:
        rounds.append({"street": "Showdown", "actions": showdown})
    numbers = count(1)
    for number, street in enumerate(rounds):
        street["id"] = number
        for action in street["actions"]:
            action["action_number"] = next(numbers)
    return rounds


def _action(seat: int, name: str, **details: Any) -> dict[str, Any]:
    return {"player_id": seat, "action": name, **details}
