"""A hand dealt again without its seed, from the cards that a log lets us see."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cards import CARDS, numbers
from engine.dealer import CommittedHand, Dealer
from engine.errors import InputError
from engine.log import events as ev
from engine.rules.structure import Setup, Structure


class UnseededHand(CommittedHand):
    """It checks the betting, the showdown and the pots. It cannot check that the cards came from the committed deck."""

    def __init__(self, structure: Structure, setup: Setup, seen: Sequence[ev.Event]) -> None:
        self.structure, self.setup, self.seed = structure, setup, ""
        self.commitment = next((opened.commitment for opened in ev.each(seen, ev.HandOpened)), "")
        self.dealer = _BlindDealer(setup, seen)

    @property
    def events(self) -> list[ev.Ruling]:
        opened, *rest = super().events
        return [replace(opened, commitment=self.commitment), *rest]


class _BlindDealer(Dealer):
    def __init__(self, setup: Setup, seen: Sequence[ev.Event]) -> None:
        holes = {event.seat: event.cards for event in reversed(seen) if isinstance(event, ev.HoleCards | ev.Shown)}
        board = [card for dealt in ev.each(seen, ev.BoardDealt) for card in dealt.cards]
        known = [*board, *(card for hole in holes.values() for card in hole)]
        if len(CARDS.keys() & known) < len(known) or len(board) > 5 or any(len(hole) != 2 for hole in holes.values()):
            raise InputError("its cards are not from one deck")
        spare = (card for card in CARDS if card not in known)
        dealt = [holes[seat][card] if seat in holes else next(spare) for card in (0, 1) for seat in setup.order]
        self.unseen = {player for player, seat in enumerate(setup.order) if seat not in holes}
        super().__init__(setup, numbers([*dealt, *board, *spare]))

    def _strength(self, player: int) -> int:
        """A hand that was never shown wins no showdown."""
        return 0 if player in self.unseen else super()._strength(player)
