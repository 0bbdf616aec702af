"""A PHH hand as the league's own events, so that it can be graded like one."""

from typing import NamedTuple

from engine.dealer import Dealer
from engine.errors import InputError
from engine.formats.phh_replay import Record, Replay
from engine.log import events as ev
from engine.rules.structure import Setup, Stakes


class ImportedHand(NamedTuple):
    events: list[ev.Event]
    known: list[int]  # The seats whose cards the record gives. The others hold stand-ins.
    names: list[str]
    coins: int  # Chips to one of the file's own units.
    whole: bool  # False where it stops at a fold that could have been a check, which the table does not allow.


def import_hand(name: str, record: Record) -> ImportedHand:
    played = Replay(name, record)
    stacks, antes, blinds = played.opening
    players = range(len(stacks))
    small, big = (1, 0) if len(stacks) == 2 else (0, 1)
    stakes = Stakes(blinds[small], blinds[big], max(antes), big_blind_ante=len(set(antes)) > 1)
    setup = Setup(1, stakes, tuple(stacks), tuple(players))
    if setup.forced_bets() != (antes, blinds) or not 0 <= blinds[small] <= blinds[big] == record.min_bet * played.coins:
        raise InputError(f"Hand {name} has a straddle or unusual forced bets, which the Book does not cover.")

    seen = {*played.board, *(card for hole in played.holes.values() for card in hole)}
    spare = [card for card in range(52) if card not in seen]
    holes = [played.holes.get(player) or [spare.pop(), spare.pop()] for player in players]
    dealer = Dealer(setup, [*(hole[0] for hole in holes), *(hole[1] for hole in holes), *played.board, *spare])
    for action in played.actions:
        if dealer.betting.legal().refusal(action):
            break
        dealer.act(action)
    names = record.players if len(record.players) == len(stacks) else [f"p{player + 1}" for player in players]
    whole = len(ev.each(dealer.events, ev.Acted)) == len(played.actions)
    return ImportedHand(
        [ev.HandOpened(name, "", setup), *dealer.events], list(played.holes), names, played.coins, whole
    )
