"""What a seat is told: an allow-list of numbers, cards and the engine's own words. No name or thought has a way in."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from engine.log import events as ev
from engine.log.audience import chair
from engine.memory import Habits, Memory, PastHand
from engine.rules.betting import STREETS, Betting, Legal, Street
from engine.rules.structure import GameKind, Setup

OBSERVATION_VERSION = 1


class Chair(Struct, frozen=True):
    seat: int
    position: str
    stack: int
    wager: int
    status: Literal["in", "all_in", "folded"]


class Observation(Struct, frozen=True):
    version: int
    game: GameKind
    setup: Setup
    seat: int
    cards: tuple[str, ...]
    street: Street
    board: tuple[str, ...]
    pot: int
    table: tuple[Chair, ...]
    legal: Legal
    history: tuple[ev.Acted, ...]
    recent_hands: tuple[PastHand, ...]
    habits: dict[int, Habits]

    def betting(self) -> Betting:
        """The betting as it stands now."""
        *_, (betting, _) = self.retrace()
        return betting

    def retrace(self) -> Iterator[tuple[Betting, ev.Acted | None]]:
        return retrace(self.setup, self.history, self.street)


def retrace(setup: Setup, history: Sequence[ev.Acted], street: Street) -> Iterator[tuple[Betting, ev.Acted | None]]:
    """Yield the betting before each action with that action, and last as it stands on `street`, with None."""
    betting = setup.betting()
    for acted in (*history, None):
        while STREETS[betting.street] != (acted.street if acted else street):
            betting.close_round()
            betting.open_round()
        yield betting, acted
        if acted:
            betting.act(acted.action)


def observe(game: GameKind, hand: Sequence[ev.Event], memory: Memory) -> Observation:
    """The observation of the seat that is due to act."""
    seat = ev.each(hand, ev.ToAct)[-1].seat
    seen = chair(seat).filter(hand)
    setup, history = ev.each(seen, ev.HandOpened)[0].setup, tuple(ev.each(seen, ev.Acted))
    dealt = ev.each(seen, ev.BoardDealt)
    street = STREETS[len(dealt)]
    *_, (betting, _) = retrace(setup, history, street)
    in_hand, positions = betting.in_hand, setup.positions
    table = tuple(
        Chair(other, positions[other], stack, wager, ("in" if stack else "all_in") if player in in_hand else "folded")
        for player, (other, stack, wager) in enumerate(zip(setup.order, betting.stacks, betting.wagers, strict=True))
    )
    return Observation(
        version=OBSERVATION_VERSION,
        game=game,
        setup=setup,
        seat=seat,
        cards=ev.each(seen, ev.HoleCards)[0].cards,
        street=street,
        board=tuple(card for cards in dealt for card in cards.cards),
        pot=betting.pot,
        table=table,
        legal=betting.legal(),
        history=history,
        recent_hands=tuple(memory.recent),
        habits={other: memory.habits[other] for other in setup.order if other in memory.habits},
    )
