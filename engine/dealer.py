"""One hand, from a deck and a series of actions to the events that record it."""

from collections.abc import Iterable, Sequence

from engine import deck as decks
from engine.cards import names
from engine.evaluator import describe, strength
from engine.log import events as ev
from engine.rules.betting import BOARD_SIZES, STREETS, Action, IllegalActionError
from engine.rules.structure import Setup, Structure


class Dealer:
    """Deals a card to each player, then a second, then the board, from the top of the deck with no burns."""

    def __init__(self, setup: Setup, deck: Sequence[int]) -> None:
        players = len(setup.order)
        self.setup = setup
        self.betting = setup.betting()
        self.holes = [[deck[player], deck[players + player]] for player in range(players)]
        self.board = list(deck[2 * players : 2 * players + 5])
        self.events: list[ev.Ruling] = []
        self.shown: list[int] = []
        self.over = False
        self._post()
        for seat, hole in zip(setup.order, self.holes, strict=True):
            self.events.append(ev.HoleCards(seat, tuple(names(hole))))
        self._move_on()

    @property
    def to_act(self) -> int | None:
        actor = self.betting.actor
        return None if actor is None else self.setup.order[actor]

    @property
    def stacks(self) -> tuple[int, ...]:
        by_seat = dict(zip(self.setup.order, self.betting.stacks, strict=True))
        return tuple(by_seat.get(seat, 0) for seat in range(len(self.setup.stacks)))

    def act(self, action: Action) -> None:
        betting, player = self.betting, self.betting.actor
        if player is None:
            raise IllegalActionError("the hand is over")
        before, opens = betting.stacks[player], action.verb == "raise" and not betting.bet
        betting.act(action)
        left, seat, street = betting.stacks[player], self.setup.order[player], STREETS[betting.street]
        self.events.append(
            ev.Acted(seat, street, "bet" if opens else action.verb, before - left, betting.wagers[player], not left)
        )
        self._move_on()

    def _post(self) -> None:
        order, stacks, wagers = self.setup.order, self.betting.stacks, self.betting.wagers
        for player, seat in enumerate(order):
            if ante := self.setup.stacks[seat] - stacks[player] - wagers[player]:
                self.events.append(ev.Posted(seat, "ante", ante))
        small, big = self.setup.blind_players
        if wagers[small]:
            self.events.append(ev.Posted(order[small], "small_blind", wagers[small]))
        if wagers[big]:
            self.events.append(ev.Posted(order[big], "big_blind", wagers[big]))

    def _move_on(self) -> None:
        """Deal until somebody has a decision or the hand is over."""
        betting = self.betting
        if betting.actor is None:
            self._gather()
        while (seat := self.to_act) is None:
            if betting.finished:
                self._settle()
                return
            betting.open_round()
            cards = self.board[BOARD_SIZES[betting.street - 1] : BOARD_SIZES[betting.street]]
            self.events.append(ev.BoardDealt(STREETS[betting.street], tuple(names(cards))))
        self.events.append(ev.ToAct(seat, betting.legal().to_call))

    def _gather(self) -> None:
        betting = self.betting
        bettor, uncalled = betting.close_round()
        if uncalled:
            self.events.append(ev.Returned(self.setup.order[bettor], uncalled))
        self.events.append(ev.PotsGathered(tuple(betting.pots())))
        in_hand, stacks = betting.in_hand, betting.stacks
        with_chips = sum(stacks[player] > 0 for player in in_hand)
        if len(in_hand) > 1 and (betting.finished or with_chips < 2):
            self._show_down(all_in=with_chips < len(in_hand))

    def _show_down(self, all_in: bool) -> None:
        """With anyone all in, every hand is tabled. Otherwise a hand already beaten is mucked."""
        for player in self.betting.showdown_order():
            seat = self.setup.order[player]
            if all_in or all(self._strength(player) >= self._strength(other) for other in self.shown):
                self.shown.append(player)
                self.events.append(ev.Shown(seat, tuple(names(self.holes[player]))))
            else:
                self.events.append(ev.Mucked(seat))

    def _settle(self) -> None:
        strengths = [self._strength(player) if player in self.shown else 0 for player in range(len(self.holes))]
        for pot, shares in enumerate(self.betting.settle(strengths)):
            for seat, share, held in zip(self.setup.order, shares, strengths, strict=True):
                if share:
                    self.events.append(ev.PotAwarded(pot, seat, share, describe(held) if held else None))
        self.over = True

    def _strength(self, player: int) -> int:
        return strength(self.holes[player] + self.board)


class CommittedHand:
    """A hand in a game: it opens with the commitment to its seed and closes by revealing it."""

    def __init__(self, structure: Structure, setup: Setup, seed: str, actions: Iterable[Action] = ()) -> None:
        self.structure, self.setup, self.seed = structure, setup, seed
        self.dealer = Dealer(setup, decks.shuffled(seed))
        for action in actions:
            self.dealer.act(action)

    @property
    def events(self) -> list[ev.Ruling]:
        name, dealer = hand_id(self.setup), self.dealer
        events = [ev.HandOpened(name, decks.commitment(self.seed, name), self.setup), *dealer.events]
        if dealer.over:
            events += [ev.Eliminated(*out) for out in self.structure.knocked_out(self.setup, dealer.stacks)]
            events += [ev.HandClosed(dealer.stacks), ev.SeedRevealed(self.seed)]
        return events


def hand_id(setup: Setup) -> str:
    return str(setup.number)
