import random

from engine.dealer import Dealer
from engine.deck import shuffled
from engine.frames import frames
from engine.log import events as ev
from engine.log.audience import HOUSE, RAIL, SHOW, chair
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import BOARD_SIZES, CALL
from solver.equity import with_win_chances
from tests.support.hands import as_text, opening_for, played_out, random_action, random_hand, recorded


def with_other_hidden_cards(hand, rng):
    """The same play, on a deck that differs in every card the actor cannot see."""
    dealer, deck = hand.dealer, shuffled(hand.seed)
    visible = {*dealer.holes[dealer.betting.actor], *dealer.board[: BOARD_SIZES[dealer.betting.street]]}
    hidden = [card for card in deck if card not in visible]
    rng.shuffle(hidden)
    twin = Dealer(hand.setup, [card if card in visible else hidden.pop() for card in deck])
    for acted in ev.each(dealer.events, ev.Acted):
        twin.act(acted.action)
    return twin


def test_hidden_cards_thoughts_and_verdicts_change_no_observation():
    compared = 0
    for seed in range(150):
        hand, rng = random_hand(seed)
        while not hand.dealer.over:
            chatter = [ev.Decided(seat, CALL, f"I hold {rng.random()}", "clean") for seat in hand.setup.order]
            twin = [*chatter, *recorded(with_other_hidden_cards(hand, rng)), ev.WinChances((rng.random(),), True)]
            assert observe("cash", twin, Memory()) == observe("cash", hand.events, Memory())
            hand.dealer.act(random_action(hand.dealer.betting.legal(), rng))
            compared += 1
    assert compared > 1000


def test_memory_holds_only_cards_that_were_shown_and_only_eight_hands():
    memory = Memory()
    for seed in range(60):
        events = played_out(seed).events
        memory.remember(events)
        shown = {event.seat for event in ev.each(events, ev.Shown)}
        for hole in ev.each(events, ev.HoleCards):
            assert (as_text(hole.cards[0]) in as_text(memory.recent[-1])) == (hole.seat in shown)
    assert len(memory.recent) == 8


def test_a_frame_shows_the_rail_and_a_chair_no_card_before_its_owner_shows_it():
    for seed in range(60):
        hand = played_out(seed)
        events = list(enumerate([opening_for(len(hand.setup.stacks)), *hand.events], 1))
        own = random.Random(seed).choice(hand.setup.order)
        for audience in (RAIL, chair(own)):
            for frame in frames(events, audience):
                shown = {event.seat for seq, event in events if seq <= frame.seq and isinstance(event, ev.Shown)}
                face_up = {number for number, seat in enumerate(frame.seats) if seat.cards or seat.holding}
                assert face_up <= shown | {audience.seat}
                assert hand.seed not in as_text(frame).split('"')


def test_win_chances_are_for_the_show_alone():
    events = list(with_win_chances(played_out(1).events))
    assert ev.each(SHOW.filter(events), ev.WinChances) and not ev.each(chair(0).filter(events), ev.WinChances)


def test_an_event_that_is_not_registered_or_declares_no_scope_is_withheld():
    class Stray(ev.Event, frozen=True, tag="stray"):
        pass

    assert Stray.scope == "house"
    assert not HOUSE.sees(Stray())
