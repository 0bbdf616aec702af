"""The rules of no-limit betting, over one flat array of integers. It holds no cards.

Players are numbered from the button's left, so the last one has the button. A hand is `open_hand`, then `act` while
there is an actor, `close_round`, and `open_round` for the next street until it is time to `settle`.
"""

from engine.compiled import Ints, inlined, kernel

MAX_PLAYERS = 10
NOBODY = -1
WEAKEST = 1 - 2**63  # Below any strength.
PREFLOP, FLOP, TURN, RIVER = range(4)
FOLD, CALL, RAISE = range(3)  # A check is a call of nothing, and a bet a raise from nothing.

# The table's fields.
PLAYERS = 0
STREET = 1
ACTOR = 2
BIG_BLIND = 3
BET = 4  # The street total a player must match.
FULL_RAISE = 5  # The last full bet or raise, which the next must equal.
RAISES = 6  # Bets and raises on this street.
CALLS = 7  # Calls since the last of them.
AGGRESSOR = 8  # Who made the last of them.
LEADER = 9  # The aggressor of the street before.
DEAD = 10  # A big-blind ante: in the main pot, and nobody's stake.
IN_HAND = 11

# Each player's fields, at FIELD + player.
STACK, WAGER, STAKE, FOLDED, ACTED_AT = range(12, 12 + 5 * MAX_PLAYERS, MAX_PLAYERS)
SIZE = ACTED_AT + MAX_PLAYERS


@kernel
def open_hand(state: Ints, stacks: Ints, antes: Ints, blinds: Ints, big_blind: int, dead_antes: bool) -> None:
    """Post the forced bets. Blinds are given in full even for a player too short to post them."""
    players = len(stacks)
    state[:] = 0
    state[PLAYERS] = state[IN_HAND] = players
    state[BIG_BLIND] = big_blind
    state[AGGRESSOR] = NOBODY
    _clear_round(state)
    last_blind = 0
    for player in range(players):
        ante = min(antes[player], stacks[player])
        state[STACK + player] = stacks[player] - ante
        state[DEAD if dead_antes else STAKE + player] += ante
        _pay(state, player, min(blinds[player], state[STACK + player]))
        if blinds[player] >= blinds[last_blind]:
            last_blind = player
    if players == 2:
        last_blind = 0  # The button acts first, even with equal blinds.
    state[BET] = max(blinds[0], blinds[last_blind])
    state[FULL_RAISE] = max(big_blind, state[BET])
    _pass_turn(state, last_blind)


@inlined
def to_call(state: Ints, player: int) -> int:
    price = state[BET]
    if _deepest_rival(state, player, True) == 0:
        price = min(price, _deepest_rival(state, player, False))  # Alone against a short blind, match only that.
    return int(max(0, min(price - state[WAGER + player], state[STACK + player])))


@inlined
def raise_bounds(state: Ints, player: int) -> tuple[int, int]:
    """The least and most the player may raise to, or zeros where a raise is not open."""
    all_in = state[WAGER + player] + state[STACK + player]
    acted_at = state[ACTED_AT + player]
    reopened = acted_at == NOBODY or state[BET] - acted_at >= state[FULL_RAISE]
    if not reopened or min(all_in, _deepest_rival(state, player, True)) <= state[BET]:
        return 0, 0
    return min(state[BET] + state[FULL_RAISE], all_in), all_in


@inlined
def effective_stack(state: Ints, player: int) -> int:
    """The most the player can be made to put in on this street."""
    return int(min(state[WAGER + player] + state[STACK + player], _deepest_rival(state, player, False)))


@inlined
def act(state: Ints, move: int, to: int) -> None:
    """Play a legal move for the actor."""
    player = state[ACTOR]
    if move == FOLD:
        state[FOLDED + player] = 1
        state[IN_HAND] -= 1
    elif move == CALL:
        price = to_call(state, player)
        state[CALLS] += price > 0
        _pay(state, player, price)
    else:
        state[FULL_RAISE] = max(state[FULL_RAISE], to - state[BET])
        state[BET] = to
        state[RAISES] += 1
        state[CALLS] = 0
        state[AGGRESSOR] = player
        _pay(state, player, to - state[WAGER + player])
    state[ACTED_AT + player] = state[BET]
    _pass_turn(state, player)


@kernel
def close_round(state: Ints) -> tuple[int, int]:
    """Gather the bets. Returns who took back a bet that nobody matched, and how much."""
    bettor = matched = 0
    for player in range(1, state[PLAYERS]):
        matched = max(matched, min(state[WAGER + player], state[WAGER + bettor]))
        if state[WAGER + player] > state[WAGER + bettor]:
            bettor = player
    uncalled = state[WAGER + bettor] - matched
    _pay(state, bettor, -uncalled)
    state[WAGER : WAGER + MAX_PLAYERS] = 0
    return bettor, uncalled


@kernel
def open_round(state: Ints) -> None:
    state[STREET] += 1
    _clear_round(state)
    _pass_turn(state, state[PLAYERS] - 1)


@inlined
def pot(state: Ints) -> int:
    """Everything in the middle, live bets included."""
    total = state[DEAD]
    for player in range(state[PLAYERS]):
        total += state[STAKE + player]
    return int(total)


@kernel
def next_pot(state: Ints, floor: int) -> tuple[int, int]:
    """The pot above a stake of `floor` (NOBODY for the main pot): the stake that plays for it, and its size."""
    stake = top = NOBODY
    for player in range(state[PLAYERS]):
        held = state[STAKE + player]
        if not state[FOLDED + player] and held > floor:
            stake = held if stake == NOBODY else min(stake, held)
            top = max(top, held)
    size = state[DEAD] if floor == NOBODY else 0
    for player in range(state[PLAYERS]):
        held = state[STAKE + player]
        size += max(0, (held if stake == top else min(held, stake)) - max(floor, 0))
    return stake, size


@kernel
def settle(state: Ints, strengths: Ints, shares: Ints) -> int:
    """Pay each pot to its strongest hands, writing shares[pot, player]. Returns the number of pots."""
    pots = 0
    stake, size = next_pot(state, NOBODY)
    while stake != NOBODY:
        best, winners = WEAKEST, 0
        for player in range(state[PLAYERS]):
            if not state[FOLDED + player] and state[STAKE + player] >= stake:
                if strengths[player] > best:
                    best, winners = strengths[player], 0
                winners += strengths[player] == best
        odd_chips = size % winners
        for player in range(state[PLAYERS]):
            shares[pots, player] = 0
            if not state[FOLDED + player] and state[STAKE + player] >= stake and strengths[player] == best:
                shares[pots, player] = size // winners + (odd_chips > 0)
                state[STACK + player] += shares[pots, player]
                odd_chips -= 1
        pots += 1
        stake, size = next_pot(state, stake)
    return pots


@inlined
def _pay(state: Ints, player: int, chips: int) -> None:
    state[STACK + player] -= chips
    state[WAGER + player] += chips
    state[STAKE + player] += chips


@kernel
def _clear_round(state: Ints) -> None:
    state[LEADER] = state[AGGRESSOR]
    state[AGGRESSOR] = NOBODY
    state[BET] = state[RAISES] = state[CALLS] = 0
    state[FULL_RAISE] = state[BIG_BLIND]
    state[ACTED_AT : ACTED_AT + MAX_PLAYERS] = NOBODY


@inlined
def _deepest_rival(state: Ints, player: int, with_chips: bool) -> int:
    """The largest street total any other player in the hand can reach; `with_chips` leaves out those all in."""
    deepest = 0
    for rival in range(MAX_PLAYERS):  # Empty seats hold nothing, and a fixed count compiles without branches.
        counts = (rival != player) & (state[FOLDED + rival] == 0) & ((state[STACK + rival] != 0) | (not with_chips))
        deepest = max(deepest, counts * (state[WAGER + rival] + state[STACK + rival]))
    return deepest


@inlined
def _pass_turn(state: Ints, player: int) -> None:
    state[ACTOR] = NOBODY
    if state[IN_HAND] == 1:
        return
    for _ in range(state[PLAYERS]):
        player = player + 1 if player + 1 < state[PLAYERS] else 0
        if state[FOLDED + player] or not state[STACK + player]:
            continue
        has_option = state[ACTED_AT + player] == NOBODY and _deepest_rival(state, player, True) > 0
        if has_option or to_call(state, player):
            state[ACTOR] = player
            return
