"""What anyone at the table could remember: the last few hands and each seat's public habits, at bounded size."""

from collections.abc import Sequence

from msgspec import Struct, field

from engine.log import events as ev
from engine.log.audience import RAIL

HANDS_REMEMBERED = 8
ACTIONS_REMEMBERED = 12


class PastHand(Struct, frozen=True):
    number: int
    board: tuple[str, ...]
    actions: tuple[ev.Acted, ...]  # The last of them, without the folds of seats that never entered the pot.
    shown: dict[int, tuple[str, ...]]
    net: dict[int, int]
    stacks: tuple[int, ...] = ()  # Afterwards, by seat.


class Habits(Struct):
    """Counts over a seat's finished hands."""

    hands: int = 0
    entered: int = 0  # Hands with a call or raise before the flop.
    raised: int = 0  # Hands with a raise before the flop.
    bets: int = 0  # Raises too.
    calls: int = 0
    folds: int = 0
    checks: int = 0
    wins: int = 0  # Hands that it finished ahead.
    faced: int = 0  # Decisions that offered a fold.
    late_bets: int = 0  # Faced on the turn or river, heads-up.
    late_folds: int = 0
    late_folds_due: float = 0  # How many of those a player who gave bluffs nothing would have folded to.
    net: int = 0


class Memory(Struct):
    recent: list[PastHand] = field(default_factory=list)
    habits: dict[int, Habits] = field(default_factory=dict)

    def remember(self, hand: Sequence[ev.Event]) -> None:
        seen = RAIL.filter(hand)
        setup, stacks = ev.each(seen, ev.HandOpened)[0].setup, ev.each(seen, ev.HandClosed)[0].stacks
        actions, turns = ev.each(seen, ev.Acted), ev.each(seen, ev.ToAct)
        for seat in setup.order:
            verbs = [acted.verb for acted in actions if acted.seat == seat]
            preflop = {acted.verb for acted in actions if acted.seat == seat and acted.street == "preflop"}
            habits = self.habits.setdefault(seat, Habits())
            habits.hands += 1
            habits.net += stacks[seat] - setup.stacks[seat]
            habits.entered += bool(preflop & {"call", "raise"})
            habits.raised += "raise" in preflop
            habits.bets += verbs.count("bet") + verbs.count("raise")
            habits.calls += verbs.count("call")
            habits.folds += verbs.count("fold")
            habits.checks += verbs.count("check")
            habits.wins += stacks[seat] > setup.stacks[seat]
            habits.faced += sum(turn.seat == seat and turn.to_call > 0 for turn in turns)
        pot, in_hand = sum(posted.amount for posted in ev.each(seen, ev.Posted)), len(setup.order)
        for acted, turn in zip(actions, turns, strict=True):
            if turn.to_call and in_hand == 2 and acted.street in ("turn", "river"):
                habits = self.habits[acted.seat]
                habits.late_bets += 1
                habits.late_folds += acted.verb == "fold"
                habits.late_folds_due = round(habits.late_folds_due + turn.to_call / pot, 3)
            pot, in_hand = pot + acted.paid, in_hand - (acted.verb == "fold")
        played = {acted.seat for acted in actions if acted.verb != "fold"}
        past = PastHand(
            number=setup.number,
            board=tuple(card for dealt in ev.each(seen, ev.BoardDealt) for card in dealt.cards),
            actions=tuple(acted for acted in actions if acted.seat in played)[-ACTIONS_REMEMBERED:],
            shown={shown.seat: shown.cards for shown in ev.each(seen, ev.Shown)},
            net={seat: net for seat in setup.order if (net := stacks[seat] - setup.stacks[seat])},
            stacks=stacks,
        )
        self.recent = [*self.recent, past][-HANDS_REMEMBERED:]
