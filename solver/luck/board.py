"""The luck of the board at any table, from the win chances already in the log. It costs almost nothing to work out."""

from collections.abc import Sequence

from engine.log import events as ev

NEEDED = (ev.HandOpened, ev.Posted, ev.Acted, ev.Returned, ev.BoardDealt, ev.WinChances)


def board_luck(hand: Sequence[ev.Event], seats: int) -> list[float]:
    """By seat, in chips: each deal's change in its win chance, times the pot it could win then. It averages zero."""
    luck, stakes, dealt = [0.0] * seats, [0] * seats, False
    before: Sequence[float | None] = ()
    for event in hand:
        if type(event) is ev.Acted:
            stakes[event.seat] += event.paid
        elif type(event) is ev.WinChances:
            for seat, (was, now) in enumerate(zip(before, event.chances, strict=True) if dealt else ()):
                if was is not None and now is not None:
                    luck[seat] += (now - was) * sum(min(stake, stakes[seat]) for stake in stakes)
            before, dealt = event.chances, False
        elif type(event) is ev.BoardDealt:
            dealt = True
        elif type(event) is ev.Posted:
            stakes[event.seat] += event.amount
        elif type(event) is ev.Returned:
            stakes[event.seat] -= event.amount
    return luck
