"""What a layer's change was worth. It is judged by the cards, and never by the layer's own prices."""

from collections.abc import Sequence

from engine.charts.chart import machine
from engine.charts.play import mix, pick
from engine.dealer import Dealer
from engine.deck import shuffled
from engine.log import events as ev
from engine.rules.betting import BOARD_SIZES, Action
from solver.icm import icm


def credit(hand: Sequence[ev.Event], ladder: tuple[float, ...]) -> tuple[ev.Layer, float] | None:
    """The first layer to change this hand, and by how many big blinds its action beat the Book's.

    Both are dealt out on the real deck with everyone on the public chart, so that the Engine's later play favours
    neither. An exploit is a bet on how the real rival answers, so it takes the real result.
    """
    moved = next((at for at, event in enumerate(hand) if isinstance(event, ev.Receipt) and event.layer != "book"), None)
    if moved is None:
        return None
    (receipt,), seed = ev.each(hand[moved : moved + 1], ev.Receipt), ev.each(hand, ev.SeedRevealed)[0].seed
    setup = ev.each(hand, ev.HandOpened)[0].setup

    def dealt_out(action: Action) -> tuple[int, ...]:
        dealer = Dealer(setup, shuffled(seed))
        for played in [*(acted.action for acted in ev.each(hand[:moved], ev.Acted)), action]:
            dealer.act(played)
        while (actor := dealer.betting.actor) is not None:
            board = dealer.board[: BOARD_SIZES[dealer.betting.street]]
            choices = mix(machine().cells, dealer.betting, dealer.holes[actor], board)
            dealer.act(pick(choices, f"{seed}:{len(dealer.events)}"))
        return dealer.stacks

    def worth(stacks: Sequence[int]) -> float:
        """In chips; on a ladder, in the chips that would buy as many points at the table's average rate."""
        if not ladder:
            return stacks[receipt.seat]
        prizes = [*ladder, *[0] * len(setup.order)][: len(setup.order)]
        points = icm([stacks[seat] for seat in setup.order], prizes)[setup.order.index(receipt.seat)]
        return points * sum(stacks) / (sum(prizes) - len(prizes) * prizes[-1])

    result = ev.each(hand, ev.HandClosed)[0].stacks if receipt.layer == "exploit" else dealt_out(receipt.action)
    return receipt.layer, (worth(result) - worth(dealt_out(receipt.book_action))) / setup.stakes.big_blind
