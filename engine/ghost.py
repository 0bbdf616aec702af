"""The ghost line: a hand dealt again from its committed deck, with a call in place of one fold."""

from collections.abc import Sequence

from engine.dealer import Dealer
from engine.deck import shuffled
from engine.errors import InputError
from engine.log import events as ev
from engine.rules.betting import STREETS


def ghost_line(hand: Sequence[ev.Event], seat: int) -> list[ev.Event]:
    """The hand had `seat` called instead of folding, and then checked and called to the end.

    The others repeat what they did on each street for as long as it stays legal, and otherwise check or call.
    """
    actions = ev.each(hand, ev.Acted)
    if not any(acted.seat == seat and acted.verb == "fold" for acted in actions):
        raise InputError("That seat did not fold in this hand.")
    revealed = ev.each(hand, ev.SeedRevealed)
    if not revealed:
        raise InputError("This hand's seed has not been revealed.")
    opened = ev.each(hand, ev.HandOpened)[0]
    dealer = Dealer(opened.setup, shuffled(revealed[0].seed))
    while not dealer.over:
        turn, legal = (dealer.to_act, STREETS[dealer.betting.street]), dealer.betting.legal()
        played = next((acted for acted in actions if (acted.seat, acted.street) == turn), None)
        if played:
            actions.remove(played)
        repeats = played and not legal.refusal(played.action) and (played.seat, played.verb) != (seat, "fold")
        dealer.act(played.action if played and repeats else legal.passive)
    return [opened, *dealer.events, ev.HandClosed(dealer.stacks)]
