"""Which page of a chart the actor reads, from the public betting alone, and what each choice there costs."""

from engine.compiled import Ints, inlined
from engine.rules import kernel as rules

POSITIONS = ("early", "middle", "cutoff", "button", "small_blind", "big_blind", "heads_up")
EARLY, MIDDLE, CUTOFF, BUTTON, SMALL_BLIND, BIG_BLIND, HEADS_UP = range(len(POSITIONS))
STACKS = ("tiny", "short", "medium", "deep")  # Up to 6, 13 and 27 big blinds, then more.

PREFLOP_SITUATIONS = ("unopened", "limped", "early_raise", "late_raise", "three_bet", "four_bet", "shove", "priced_in")
UNOPENED, LIMPED, EARLY_RAISE, LATE_RAISE, THREE_BET, FOUR_BET, SHOVE, PRICED_IN = range(len(PREFLOP_SITUATIONS))
POSTFLOP_SITUATIONS = ("lead", "multiway", "before_aggressor", "tiny_bet", "small_bet", "big_bet", "raised")
LEAD, MULTIWAY, BEFORE_AGGRESSOR, TINY_BET, SMALL_BET, BIG_BET, RAISED = range(len(POSTFLOP_SITUATIONS))

# A fold is a check where checking is free, and a raise is a call where no raise is open.
CHOICES = ("fold", "call", "raise", "big", "all_in")
FOLD, CALL, RAISE, BIG, ALL_IN = range(len(CHOICES))


@inlined
def position(state: Ints, player: int) -> int:
    players = state[rules.PLAYERS]
    if players == 2:
        return HEADS_UP if player else BIG_BLIND
    return SMALL_BLIND + player if player < 2 else int(max(EARLY, BUTTON - (players - 1 - player)))


@inlined
def preflop_spot(state: Ints) -> tuple[int, int, int]:
    """The actor's position, stack band and situation."""
    actor, aggressor, bet = state[rules.ACTOR], state[rules.AGGRESSOR], state[rules.BET]
    price, depth, blind = rules.to_call(state, actor), rules.effective_stack(state, actor), state[rules.BIG_BLIND]
    raises = state[rules.RAISES]
    if price and 5 * price <= rules.pot(state) and (raises or price == state[rules.STACK + actor]):
        situation = PRICED_IN
    elif raises == 0:
        situation = LIMPED if state[rules.CALLS] else UNOPENED
    elif raises > 1 and (raises > 2 or state[rules.ACTED_AT + actor] <= blind):
        situation = FOUR_BET  # Coming in cold against two raises takes as much.
    elif 5 * bet >= 2 * depth or (bet >= 5 * blind and not state[rules.STACK + aggressor]):
        situation, depth = SHOVE, min(depth, bet) if not state[rules.STACK + aggressor] else depth
    elif raises == 2 or bet >= 8 * blind:
        situation = THREE_BET
    else:
        situation = EARLY_RAISE if position(state, aggressor) <= MIDDLE else LATE_RAISE
    return position(state, actor), (depth > 6 * blind) + (depth > 13 * blind) + (depth > 27 * blind), situation


@inlined
def postflop_situation(state: Ints) -> int:
    actor, leader = state[rules.ACTOR], state[rules.LEADER]
    price, pot = rules.to_call(state, actor), rules.pot(state)
    if not price:
        if leader > actor and not state[rules.FOLDED + leader] and state[rules.STACK + leader]:
            return BEFORE_AGGRESSOR
        return MULTIWAY if state[rules.IN_HAND] > 2 else LEAD
    if 6 * price <= pot:
        return TINY_BET
    if state[rules.RAISES] > 1 or 5 * price > 3 * pot:  # A bet of over one and a half pots is as strong as a raise.
        return RAISED
    return SMALL_BET if 14 * price <= 5 * pot else BIG_BET


@inlined
def move_for(state: Ints, choice: int) -> tuple[int, int]:
    """The legal move, and its raise-to total, that a chart's choice means for the actor."""
    actor, bet, blind = state[rules.ACTOR], state[rules.BET], state[rules.BIG_BLIND]
    price = rules.to_call(state, actor)
    if choice <= CALL:
        return rules.FOLD if choice == FOLD and price else rules.CALL, 0
    least, most = rules.raise_bounds(state, actor)
    if not most:
        return rules.CALL, 0
    if state[rules.STREET] == rules.PREFLOP:
        tenths = (23, 34, 23)[min(state[rules.RAISES], 2)] + 10 * state[rules.CALLS] + 12 * (choice == BIG)
        to = bet * tenths // 10
    else:
        to = bet + (rules.pot(state) + price) * (80 if choice == BIG else 50 if bet else 40) // 100
    to = max(least, to - to % max(1, blind // 10))
    committed = 20 * to >= 9 * rules.effective_stack(state, actor)
    return rules.RAISE, most if choice == ALL_IN or committed else min(to, most)
