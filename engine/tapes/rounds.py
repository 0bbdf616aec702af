"""A round in which some tables were played by other means, and hands written back as a tape has them."""

import zlib
from collections.abc import Iterable, Sequence
from copy import deepcopy

from engine import deck
from engine.charts.folio import Folio
from engine.dice import dice_from
from engine.log import events as ev
from engine.rules import kernel as rules
from engine.tapes.recorder import Recorder
from engine.tapes.tape import TapedHand
from engine.tournament.director import Deal, Director


class ResumedRecorder(Recorder):
    """It carries on a stored tape, whose hands the director has already counted."""

    def __init__(self, director: Director, charts: Sequence[Folio], stored: bytes) -> None:
        super().__init__(director, charts)
        if stored:
            self.records += zlib.decompress(stored[1:])
            self.dice = dice_from(deck.derive(director.seed, f"mix:{director.hands}"))

    def play_round(self, elsewhere: Iterable[Sequence[ev.Event]] = ()) -> None:
        """One round. `elsewhere` are those of its hands that were played as ordinary turns."""
        start, deals = len(self.records), coming(self.director)
        # The loop plays every table, since that costs microseconds. The real hands then take their charts' places.
        self.play_on(most_rounds=1)
        records = [record + b"\0" for record in bytes(self.records[start:]).split(b"\0")[:-1]]
        for hand in elsewhere:
            table = ev.each(hand, ev.HandOpened)[0].setup.number - deals[0].setup.number
            deal, order = deals[table], ev.each(hand, ev.HandOpened)[0].setup.order
            ended_with = ev.each(hand, ev.HandClosed)[0].stacks
            self.director.report_in_order(deal, [ended_with[seat] for seat in order])
            records[table] = record_of(taped(deal, table, tuple(map(code_of, ev.each(hand, ev.Acted)))))
        self.records[start:] = b"".join(records)


def coming(director: Director) -> list[Deal]:
    """The next round's deals, with the director left as it is."""
    return deepcopy(director).deal()


def taped(deal: Deal, table: int, actions: tuple[int, ...]) -> TapedHand:
    setup = deal.setup
    players = tuple((deal.entrants[seat], seat, setup.stacks[seat]) for seat in setup.order)
    return TapedHand(setup.number, table, setup.stakes, players, actions)


def code_of(acted: ev.Acted) -> int:
    return acted.action.to + 1 if acted.action.to else rules.FOLD if acted.verb == "fold" else rules.CALL


def record_of(hand: TapedHand) -> bytes:
    """The bytes that the compiled loop would have written for it."""
    record, seated = bytearray(), (number for player in hand.players for number in player)
    for number in (hand.table, *hand.stakes.array().tolist(), len(hand.players), *seated, *hand.actions):
        number += 1
        while number > 127:
            record.append(number & 127 | 128)
            number >>= 7
        record.append(number)
    return bytes(record) + b"\0"
