"""Write a hand in the Poker Hand History format (https://phh.readthedocs.io)."""

import json

from engine.formats.history import SITE, History
from engine.log import events as ev


def write_phh(hand: History) -> str:
    setup, order, at = hand.setup, hand.setup.order, hand.dealt_at
    player = {seat: f"p{number}" for number, seat in enumerate(order, 1)}
    actions = [f"d dh {player[seat]} {''.join(hand.holes.get(seat, '????'))}" for seat in order]
    for event in hand.events:
        match event:
            case ev.Acted():
                move = "f" if event.verb == "fold" else f"cbr {event.to}" if event.action.to else "cc"
                actions.append(f"{player[event.seat]} {move}")
            case ev.BoardDealt():
                actions.append(f"d db {''.join(event.cards)}")
            case ev.Shown():
                actions.append(f"{player[event.seat]} sm {''.join(event.cards)}")
            case ev.Mucked():
                actions.append(f"{player[event.seat]} sm")
    antes, blinds = setup.forced_bets()
    if len(order) == 2:  # The format lists the small blind first, though heads-up p1 is the big blind.
        antes, blinds = antes[::-1], blinds[::-1]
    stacks = ev.each(hand.events, ev.HandClosed)[0].stacks
    fields = {
        "variant": "NT",
        "ante_trimming_status": not setup.stakes.big_blind_ante,
        "antes": antes,
        "blinds_or_straddles": blinds,
        "min_bet": setup.stakes.big_blind,
        "starting_stacks": [setup.stacks[seat] for seat in order],
        "actions": actions,
        "venue": SITE,
        "table": hand.opening.game,
        "hand": setup.number,
        "year": at.year,
        "month": at.month,
        "day": at.day,
        "seats": [seat + 1 for seat in order],
        "seat_count": len(hand.names),
        "players": [hand.names[seat] for seat in order],
        "finishing_stacks": [stacks[seat] for seat in order],
    }
    # These JSON values are also TOML.
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items()]
    return f"[{setup.number}]\n{''.join(lines)}\n"
