import random

import msgspec

from engine import deck
from engine.cards import parse_cards
from engine.dealer import CommittedHand, Dealer, hand_id
from engine.log import events as ev
from engine.log.chain import GENESIS, link
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import Action
from engine.rules.structure import Setup, Stakes, cash

BLINDS = Stakes(5, 10)


def deal(stacks, holes="", board="", play="", stakes=BLINDS):
    """A hand from the button's left, with the cards given and the rest of the deck in order."""
    hole_cards, board_cards = parse_cards(holes), parse_cards(board)
    rest = [card for card in range(52) if card not in hole_cards + board_cards]
    hole_cards += [rest.pop() for _ in range(2 * len(stacks) - len(hole_cards))]
    setup = Setup(1, stakes, tuple(stacks), tuple(range(len(stacks))))
    dealer = Dealer(setup, hole_cards[::2] + hole_cards[1::2] + board_cards + rest)
    for step in filter(str.strip, play.split(",")):
        verb, *to = step.split()
        dealer.act(Action(verb, int(*to)))
    return dealer


def recorded(dealer):
    closing = [ev.HandClosed(dealer.stacks)] * dealer.over
    return [ev.HandOpened("1", "0" * 64, dealer.setup), *dealer.events, *closing]


def seen_by_actor(dealer):
    return observe("cash", recorded(dealer), Memory())


def random_action(legal, rng):
    verb = rng.choice([*legal.actions, legal.passive.verb])
    if verb != "raise":
        return Action(verb)
    least, most = legal.min_raise_to, legal.max_raise_to
    return Action(verb, rng.choice([least, least, most, rng.randint(least, most)]))


def random_hand(seed):
    """A hand not yet played, with unequal stacks, some too short for the blinds, and either kind of ante."""
    rng = random.Random(seed)
    players = rng.randint(2, 10)
    stacks = tuple(rng.choice([rng.randint(1, 30), rng.randint(30, 400), rng.randint(30, 400)]) for _ in range(players))
    stakes = rng.choice([BLINDS, Stakes(5, 10, 2), Stakes(5, 10, 10, True)])
    button = rng.randrange(players)
    order = tuple((button + 1 + step) % players for step in range(players))
    return CommittedHand(cash(1), Setup(1, stakes, stacks, order), str(seed)), rng


def played_out(seed):
    hand, rng = random_hand(seed)
    while not hand.dealer.over:
        hand.dealer.act(random_action(hand.dealer.betting.legal(), rng))
    return hand


def opening_for(seats, structure=None, master_seed="master"):
    players = tuple(ev.Player(f"Seat{number}", "#ffffff", "spark", "chart", "test") for number in range(seats))
    return ev.GameOpened(1, "game", players, structure or cash(1), deck.commitment(master_seed, "game"), True)


def random_game(structure, seats, master_seed="master"):
    rng, setup = random.Random(master_seed), structure.first_hand(seats)
    events = [opening_for(seats, structure, master_seed)]
    while setup:
        hand = CommittedHand(structure, setup, deck.hand_seed(master_seed, hand_id(setup)))
        while not hand.dealer.over:
            hand.dealer.act(random_action(hand.dealer.betting.legal(), rng))
        events += hand.events
        setup = structure.next_hand(setup, hand.dealer.stacks)
    return [*events, ev.MasterSeedRevealed(master_seed), ev.GameClosed("finished")]


def log_lines(events, withhold=()):
    """The events chained afresh, as an honest table or a thorough forger would."""
    lines, last = [], GENESIS
    for seq, event in enumerate(events, 1):
        chained = link(last, seq, event)
        lines.append(chained.line("2027-01-01T00:00:00", isinstance(event, withhold)))
        last = chained.hash
    return lines


def as_text(value):
    return msgspec.json.encode(value).decode()
