"""Write a hand as PokerStars text, which most trackers and analysers import."""

import re
from collections.abc import Iterator

from engine.cards import numbers
from engine.evaluator import describe, strength
from engine.formats.history import SITE, History
from engine.log import events as ev

MARKS = re.compile(r"[:\[\]()*#|]")  # Readers find names, cards, stacks, streets and new hands by these.
POSTS = {"ante": "the ante", "small_blind": "small blind", "big_blind": "big blind"}
LEVELS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]


def write_pokerstars(hand: History) -> str:
    names = [MARKS.sub("-", name) for name in hand.names]
    if len(set(names)) < len(names):
        names = [f"{name} {seat}" for seat, name in enumerate(names, 1)]
    return "\n".join([*_heading(hand, names), *_play(hand, names), *_summary(hand, names)]) + "\n\n\n"


def _heading(hand: History, names: list[str]) -> Iterator[str]:
    setup = hand.setup
    blinds, at = f"({setup.stakes.small_blind}/{setup.stakes.big_blind})", f"{hand.dealt_at:%Y/%m/%d %H:%M:%S} UTC"
    if hand.tournament:
        level = LEVELS[min(hand.opening.structure.levels.index(setup.stakes), len(LEVELS) - 1)]
        game = f"Tournament #{hand.game_number}, Freeroll  Hold'em No Limit - Level {level} {blinds}"
        table = f"{hand.game_number} 1' {len(names)}-max"
    else:
        game, table = f" Hold'em No Limit {blinds}", f"{SITE} {hand.opening.game}' {len(names)}-max (Play Money)"
    yield f"PokerStars Hand #{hand.hand_number}: {game} - {at}"
    yield f"Table '{table} Seat #{setup.button + 1} is the button"
    for seat in sorted(setup.order):
        yield f"Seat {seat + 1}: {names[seat]} ({setup.stacks[seat]} in chips)"


def _play(hand: History, names: list[str]) -> Iterator[str]:
    stacks, bet = list(hand.setup.stacks), hand.setup.stakes.big_blind
    for posted in ev.each(hand.events, ev.Posted):
        stacks[posted.seat] -= posted.amount
        yield f"{names[posted.seat]}: posts {POSTS[posted.kind]} {posted.amount}{_all_in(not stacks[posted.seat])}"
    yield "*** HOLE CARDS ***"
    yield from (f"Dealt to {names[seat]} [{' '.join(cards)}]" for seat, cards in hand.holes.items())
    board: tuple[str, ...] = ()
    for event in hand.events:
        match event:
            case ev.Acted():
                amount = f" {event.to - bet} to {event.to}" if event.verb == "raise" else f" {event.paid}"
                yield f"{names[event.seat]}: {event.verb}s{amount if event.paid else ''}{_all_in(event.all_in)}"
                bet = max(bet, event.to)
            case ev.Returned():
                yield f"Uncalled bet ({event.amount}) returned to {names[event.seat]}"
            case ev.BoardDealt():
                before = f"[{' '.join(board)}] " if board else ""
                yield f"*** {event.street.upper()} *** {before}[{' '.join(event.cards)}]"
                board, bet = board + event.cards, 0
    if ev.each(hand.events, ev.Shown):
        yield "*** SHOW DOWN ***"
    for event in hand.events:
        if isinstance(event, ev.Shown):
            yield f"{names[event.seat]}: shows [{' '.join(event.cards)}] ({_holding(event.cards + board)})"
        elif isinstance(event, ev.Mucked):
            yield f"{names[event.seat]}: mucks hand"
    pots = _pot_names(hand)
    for award in reversed(hand.awards):
        yield f"{names[award.seat]} collected {award.amount} from {pots[award.pot]}"


def _summary(hand: History, names: list[str]) -> Iterator[str]:
    setup, pots = hand.setup, ev.each(hand.events, ev.PotsGathered)[-1].pots
    parts = "".join(f" {name.capitalize()} {size}." for name, size in zip(_pot_names(hand), pots, strict=True))
    board = tuple(card for dealt in ev.each(hand.events, ev.BoardDealt) for card in dealt.cards)
    yield "*** SUMMARY ***"
    yield f"Total pot {sum(pots)}{parts if len(pots) > 1 else ''} | Rake 0"
    if board:
        yield f"Board [{' '.join(board)}]"
    small, big = (setup.order[player] for player in setup.blind_players)
    shown = {event.seat: event.cards for event in ev.each(hand.events, ev.Shown)}
    folded = {acted.seat: acted.street for acted in ev.each(hand.events, ev.Acted) if acted.verb == "fold"}
    for seat in sorted(setup.order):
        roles = (
            " (button)" * (seat == setup.button) + " (small blind)" * (seat == small) + " (big blind)" * (seat == big)
        )
        won = sum(award.amount for award in hand.awards if award.seat == seat)
        if seat in folded:
            result = "folded before Flop" if folded[seat] == "preflop" else f"folded on the {folded[seat].title()}"
        elif seat in shown:
            outcome = f"won ({won})" if won else "lost"
            result = f"showed [{' '.join(shown[seat])}] and {outcome} with {_holding(shown[seat] + board)}"
        else:
            result = f"collected ({won})" if won else "mucked"
        yield f"Seat {seat + 1}: {names[seat]}{roles} {result}"


def _pot_names(hand: History) -> list[str]:
    sides = max(award.pot for award in hand.awards)
    if sides < 2:
        return ["main pot", "side pot"] if sides else ["pot"]
    return ["main pot", *(f"side pot-{number + 1}" for number in range(sides))]


def _holding(cards: tuple[str, ...]) -> str:
    return describe(strength(numbers(cards)))


def _all_in(is_all_in: bool) -> str:
    return " and is all-in" if is_all_in else ""
