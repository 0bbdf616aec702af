"""An observation as the arena's DecisionState. Seats count from 1, and go by number: no name has a way in."""

from collections.abc import Mapping
from typing import Any

from engine.cards import numbers
from engine.evaluator import category_of, describe, strength
from engine.log.events import Acted
from engine.memory import Habits, PastHand
from engine.observation import Chair, Observation
from engine.rules.structure import sit_n_go
from league.minds.arena.menus import Offer, highest_bet
from league.minds.model.style import Track

CONTEXT_VERSION = 3
OBJECTIVES = {
    "cash": "Win chips.",
    "sit-n-go": "Finish as high as you can.",
    "tournament": "Finish as high as you can.",
}
POLICY = {
    "private": "Your own two cards.",
    "public": "The board, pot, stacks, positions and actions, earlier hands, and statistics counted from them.",
    "excluded": "Other players' cards and reasoning.",
}


def decision_state(seen: Observation, track: Track, menu: Mapping[str, Offer] = {}) -> dict[str, Any]:
    stakes, legal, highest = seen.setup.stakes, seen.legal, highest_bet(seen)
    (hero,) = (chair for chair in seen.table if chair.seat == seen.seat)
    state = {
        "contextVersion": CONTEXT_VERSION,
        "game": "No-limit Texas hold'em, for play money.",
        "objective": OBJECTIVES[seen.game],
        "informationPolicy": POLICY,
        "memoryPolicy": "You remember only what is written here.",
        "recentHands": [_past_hand(hand) for hand in seen.recent_hands],
        "publicPlayerStats": [_statistics(seat, habits) for seat, habits in sorted(seen.habits.items())],
        "tournament": {
            "handNumber": seen.setup.number,
            "blindLevel": 1
            + sum(level.big_blind < stakes.big_blind for level in sit_n_go().levels) * (seen.game != "cash"),
            "playersRemaining": len(seen.table),
            "startingPlayers": len(seen.setup.stacks),
        },
        "blinds": {"smallBlind": stakes.small_blind, "bigBlind": stakes.big_blind, "ante": stakes.ante},
        "street": seen.street.upper(),
        "board": list(seen.board),
        "buttonSeat": seen.setup.button + 1,
        "pot": seen.pot,
        "hero": _player(seen, hero) | {"cards": list(seen.cards)},
        "opponents": [
            _player(seen, chair) | {"status": "ACTIVE" if chair.status == "in" else chair.status.upper()}
            for chair in seen.table
            if chair is not hero
        ],
        "betting": {
            "highestBet": highest,
            "heroCurrentBet": hero.wager,
            "toCall": legal.to_call and highest - hero.wager,
            "effectiveCall": legal.to_call,
            "stackBehind": hero.stack - legal.to_call,
            "facingAllInCall": legal.to_call == hero.stack,
        },
        "actionHistory": [
            {
                "street": acted.street.upper(),
                "playerId": _id(acted.seat),
                "playerName": _id(acted.seat),
                "position": _position(seen, acted.seat),
                "action": _action(acted),
                "potBefore": betting.pot,
            }
            for betting, acted in seen.retrace()
            if acted
        ],
    }
    if track == "strategy" and seen.board:
        cards = numbers([*seen.cards, *seen.board])
        key = category_of(cards).replace(" ", "_").upper()
        state["heroHand"] = {"category": category_of(cards), "description": describe(strength(cards)), "key": key}
    if menu:
        state["legalActions"] = [
            {"id": name, "type": family.upper(), "amount": action.to or None, "description": description}
            for name, (family, action, description) in menu.items()
        ]
    return state


def _id(seat: int) -> str:
    return f"P{seat + 1}"


def _position(seen: Observation, seat: int) -> str:
    return "BTN/SB" if len(seen.table) == 2 and seat == seen.setup.button else seen.setup.positions[seat]


def _player(seen: Observation, chair: Chair) -> dict[str, Any]:
    return {
        "id": _id(chair.seat),
        "name": _id(chair.seat),
        "seat": chair.seat + 1,
        "position": _position(seen, chair.seat),
        "stack": chair.stack,
        "stackBB": round(chair.stack / seen.setup.stakes.big_blind, 1),
        "cards": [],
        "currentBet": chair.wager,
    }


def _action(acted: Acted) -> dict[str, Any]:
    amount = acted.action.to or acted.paid
    words = f"{acted.verb}{' to' * (acted.verb == 'raise')} {amount or ''}{', all in' * acted.all_in}"
    return {"type": acted.verb.upper(), "amount": amount or None, "description": words.strip()}


def _past_hand(hand: PastHand) -> dict[str, Any]:
    return {
        "handNumber": hand.number,
        "board": list(hand.board),
        "winners": [_id(seat) for seat, net in hand.net.items() if net > 0],
        "stacksAfter": {_id(seat): stack for seat, stack in enumerate(hand.stacks)},
        "actions": [f"{acted.street}: {_id(acted.seat)} {_action(acted)['description']}" for acted in hand.actions],
    }


def _statistics(seat: int, habits: Habits) -> dict[str, Any]:
    def rate(count: int, total: int) -> float:
        return round(count / total, 3) if total else 0

    decisions = habits.bets + habits.calls + habits.folds + habits.checks
    return {
        "playerId": _id(seat),
        "playerName": _id(seat),
        "sampleHands": habits.hands,
        "preflopSamples": habits.hands,
        "decisions": decisions,
        "wins": habits.wins,
        "vpipPct": rate(habits.entered, habits.hands),
        "pfrPct": rate(habits.raised, habits.hands),
        "aggressionPct": rate(habits.bets, decisions - habits.checks),
        "foldPct": rate(habits.folds, habits.faced),
        "callPct": rate(habits.calls, decisions),
        "checkPct": rate(habits.checks, decisions),
    }
