"""What a layer's change was worth. It is judged by the cards, and never by the layer's own prices."""

from collections.abc import Sequence

from engine.charts.chart import machine
from engine.charts.play import mix, pick
from engine.dealer import Dealer
from engine.deck import shuffled
from engine.log import events as ev
from engine.rules.betting import BOARD_SIZES
from solver.icm import icm


def credit(hand: Sequence[ev.Event], ladder: tuple[float, ...]) -> tuple[ev.Layer, float] | None:
    """The first layer to change this hand, and how many big blinds the real hand beat the Book's line by.

    The Book's line is dealt out on the same deck, with everyone on the public chart after the action that was changed.
    """
    moved = next((at for at, event in enumerate(hand) if isinstance(event, ev.Receipt) and event.layer != "book"), None)
    if moved is None:
        return None
    (receipt,), seed = ev.each(hand[moved : moved + 1], ev.Receipt), ev.each(hand, ev.SeedRevealed)[0].seed
    setup = ev.each(hand, ev.HandOpened)[0].setup
    dealer = Dealer(setup, shuffled(seed))
    for action in [*(acted.action for acted in ev.each(hand[:moved], ev.Acted)), receipt.book_action]:
        dealer.act(action)
    while (actor := dealer.betting.actor) is not None:
        board = dealer.board[: BOARD_SIZES[dealer.betting.street]]
        dealer.act(
            pick(mix(machine().cells, dealer.betting, dealer.holes[actor], board), f"{seed}:{len(dealer.events)}")
        )

    def worth(stacks: Sequence[int]) -> float:
        """In chips; on a ladder, in the chips that would buy as many points at the table's average rate."""
        if not ladder:
            return stacks[receipt.seat]
        prizes = [*ladder, *[0] * len(setup.order)][: len(setup.order)]
        points = icm([stacks[seat] for seat in setup.order], prizes)[setup.order.index(receipt.seat)]
        return points * sum(stacks) / (sum(prizes) - len(prizes) * prizes[-1])

    return receipt.layer, (
        worth(ev.each(hand, ev.HandClosed)[0].stacks) - worth(dealer.stacks)
    ) / setup.stakes.big_blind
