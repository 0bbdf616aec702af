import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from engine.cards import names
from engine.log import events as ev
from engine.rules.betting import Action, IllegalActionError, Legal
from engine.rules.structure import Setup, Stakes, sit_n_go
from tests.support.hands import BLINDS, deal, played_out, random_action, random_game, random_hand

CALL_ONLY, ANY = ("fold", "call"), ("fold", "call", "raise")


@pytest.mark.parametrize(
    ("stacks", "play", "legal"),
    [
        pytest.param(
            [38, 500, 500], "raise 30, raise 38, call", Legal(CALL_ONLY, 8), id="a short all-in reopens nothing"
        ),
        pytest.param([50, 500, 500], "raise 30, raise 50, call", Legal(ANY, 20, 70, 500), id="a full all-in reopens"),
        pytest.param([38, 500, 500], "raise 30, raise 38", Legal(ANY, 28, 58, 500), id="yet to act may raise"),
        pytest.param([500, 4, 500], "", Legal(ANY, 10, 20, 500), id="a short big blind still costs a whole one"),
        pytest.param([7, 500], "", Legal(CALL_ONLY, 2), id="alone against a short blind"),
        pytest.param([500, 500, 80], "raise 80, fold", Legal(CALL_ONLY, 70), id="nobody left to raise against"),
        pytest.param(
            [500, 14, 500], "call, call, check, check, raise 4, call", Legal(CALL_ONLY, 4), id="short bet over a check"
        ),
    ],
)
def test_what_is_legal(stacks, play, legal):
    assert deal(stacks, play=play).betting.legal() == legal


def test_an_illegal_action_names_the_bound_and_changes_nothing():
    dealer = deal([500, 500, 500])
    before = dealer.betting.state.tolist(), list(dealer.events)
    with pytest.raises(IllegalActionError, match="a raise to 19 is outside 20 to 500"):
        dealer.act(Action("raise", 19))
    assert (dealer.betting.state.tolist(), dealer.events) == before


def test_each_side_pot_goes_to_the_best_hand_that_paid_into_it():
    dealer = deal([50, 120, 300, 400], "AsAd KsKd QsQd JsJd", "2h7c9d3h4s", "raise 300, call, call, call")
    assert ev.each(dealer.events, ev.PotsGathered)[-1].pots == (200, 210, 360)
    assert dealer.stacks == (200, 210, 360, 100)


def test_odd_chips_go_one_each_from_the_buttons_left():
    play = "call, call, fold, check" + ", check" * 9
    assert deal([100] * 4, "2c3c 2d3d 2h3h 4c4d", "AsKsQsJsTs", play).stacks == (95, 102, 102, 101)


def test_a_big_blind_ante_is_dead_money_and_comes_after_the_blind():
    stakes = Stakes(5, 10, 10, big_blind_ante=True)
    dealer = deal([100, 14, 6], "2c7d 3c8d AsAd", "KhQc9s4h4d", "call, fold", stakes)
    assert [(p.kind, p.amount) for p in ev.each(dealer.events, ev.Posted) if p.seat == 1] == [
        ("ante", 4),
        ("big_blind", 10),
    ]
    assert dealer.stacks == (95, 4, 21)


def test_the_last_aggressor_shows_first_and_a_beaten_hand_is_mucked():
    play = "call, call, check" + ", check" * 7 + ", raise 20, call, call"
    dealer = deal([100] * 3, "AsAd KsKd 7c2d", "3h8cJd4sQh", play)
    shown = [event for event in dealer.events if isinstance(event, ev.Shown | ev.Mucked)]
    assert shown == [ev.Shown(1, ("Ks", "Kd")), ev.Mucked(2), ev.Shown(0, ("As", "Ad"))]


@pytest.mark.parametrize(("out", "big_blind"), [(0, 2), (1, 2), (2, 0)])
def test_when_three_become_two_nobody_posts_the_big_blind_twice(out, big_blind):
    stacks = tuple(0 if seat == out else 150 for seat in range(3))
    following = sit_n_go().next_hand(Setup(1, BLINDS, (100,) * 3, (0, 1, 2)), stacks)
    assert following.order[following.blind_players[1]] == big_blind != following.button


def test_seats_out_in_one_hand_place_by_their_starting_stacks():
    hand = Setup(1, BLINDS, (30, 70, 30, 500), (0, 1, 2, 3))
    assert sit_n_go().knocked_out(hand, (0, 0, 0, 630)) == [(0, 3), (1, 2), (2, 3)]


def test_chips_are_conserved_and_nobody_wins_more_than_they_could_match():
    for seed in range(3000):
        hand = played_out(seed)
        before, after = hand.setup.stacks, hand.dealer.stacks
        assert sum(after) == sum(before) and min(after) >= 0, seed
        dead = hand.setup.stakes.ante * hand.setup.stakes.big_blind_ante
        assert all(
            end <= dead + sum(min(start, other) for other in before) for start, end in zip(before, after, strict=True)
        )


@pytest.mark.parametrize("seats", range(2, 11))
def test_a_sit_n_go_ends_with_one_stack_holding_every_chip(seats):
    events = random_game(sit_n_go(), seats)
    assert sorted(ev.each(events, ev.HandClosed)[-1].stacks) == [0] * (seats - 1) + [10_000 * seats]
    assert len({out.seat for out in ev.each(events, ev.Eliminated)}) == seats - 1


def pokerkit_twin(dealer):
    setup, (antes, blinds) = dealer.setup, dealer.setup.forced_bets()
    flip = slice(None, None, -1 if len(antes) == 2 else 1)
    by_hand = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
    state = NoLimitTexasHoldem.create_state(
        tuple(automation for automation in Automation if automation not in by_hand),
        not setup.stakes.big_blind_ante,
        antes[flip],
        blinds[flip],
        setup.stakes.big_blind,
        [setup.stacks[seat] for seat in setup.order],
        len(setup.order),
        mode=Mode.TOURNAMENT,
    )
    for hole in dealer.holes:
        state.deal_hole("".join(names(hole)))
    return state


def catch_up(state, dealer):
    """Deal PokerKit its board, and check for a last player whom nobody could bet against."""
    while state.status:
        live = [stack for stack, status in zip(state.stacks, state.statuses, strict=True) if status and stack]
        if state.can_burn_card("??"):
            state.burn_card("??")
            dealt = len(state.board_cards)
            state.deal_board("".join(names(dealer.board[dealt : max(3, dealt + 1)])))
        elif len(live) == 1 and state.checking_or_calling_amount == 0:
            state.check_or_call()
        else:
            return


def agrees_with_pokerkit(seed):
    """Returns False where the hand meets one of PokerKit's known differences from the rule books."""
    hand, rng = random_hand(seed)
    dealer, betting = hand.dealer, hand.dealer.betting
    if not any(p.kind == "big_blind" and p.amount == 10 for p in ev.each(dealer.events, ev.Posted)):
        return False  # A short big blind.
    state = pokerkit_twin(dealer)
    catch_up(state, dealer)
    short_all_in = False
    while not dealer.over:
        legal = betting.legal()
        assert (state.actor_index, state.checking_or_calling_amount) == (betting.actor, legal.to_call), seed
        if state.can_complete_bet_or_raise_to() != ("raise" in legal.actions):
            assert short_all_in, seed
            return False  # Whom a short all-in reopens the betting for.
        action = random_action(legal, rng)
        if action.to:
            assert state.max_completion_betting_or_raising_to_amount == legal.max_raise_to, seed
            deepest_rival = max(betting.stacks[p] + betting.wagers[p] for p in betting.in_hand if p != betting.actor)
            assert min(state.min_completion_betting_or_raising_to_amount, deepest_rival) == min(
                legal.min_raise_to, deepest_rival
            )
            short_all_in |= action.to == legal.max_raise_to
            state.complete_bet_or_raise_to(action.to)
        else:
            state.fold() if action.verb == "fold" else state.check_or_call()
        dealer.act(action)
        catch_up(state, dealer)
    awards = ev.each(dealer.events, ev.PotAwarded)
    split_shares = len(awards) - len({award.pot for award in awards})
    assert state.stacks == pytest.approx(betting.stacks, abs=split_shares), seed  # It gives one player every odd chip.
    return True


@pytest.mark.filterwarnings("ignore:A card being dealt")
def test_random_hands_play_as_they_do_in_pokerkit():
    assert sum(agrees_with_pokerkit(seed) for seed in range(600)) > 450
