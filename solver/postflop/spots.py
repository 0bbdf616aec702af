"""Spots as people give them: a board and two ranges as text, with bet sizes or a written tree."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.cards import parse_cards
from engine.documents import read_json
from engine.errors import InputError
from engine.ranges.text import parse_range
from engine.rules.betting import Action
from solver.postflop.solve import Spot
from solver.postflop.tree import Round, StreetSizes, sized_tree, written_tree

# By the number of streets left to play. Later streets get fewer sizes: they are only there to value the first.
DEFAULT_SIZES = {
    1: [StreetSizes((0.33, 0.75, 1.5), (0.6,), 2)],
    2: [StreetSizes((0.33, 0.75), (0.6,), 2), StreetSizes((0.75,), (0.7,))],
    3: [StreetSizes((0.33, 0.75), (0.6,)), StreetSizes((0.75,), most_raises=0), StreetSizes((0.75,), most_raises=0)],
}


class WrittenSpot(Struct):
    board: str
    oop_range: str
    ip_range: str
    pot: Annotated[int, Meta(ge=1)]
    stack: Annotated[int, Meta(ge=1)]
    id: str = ""
    tree: Any = None
    min_bet: Annotated[int, Meta(ge=1)] = 1

    def spot(self, sizes: StreetSizes | None = None, played: Sequence[Action] = ()) -> Spot:
        """`sizes` applies to every street, in place of the defaults."""
        board = parse_cards(self.board)
        if not 3 <= len(board) <= 5:
            raise InputError(f"A board has three, four or five cards, not {len(board)}.")
        if min(self.pot, self.stack) < 1:
            raise InputError("The pot and the stack must each be at least one chip.")
        start, streets = Round(len(board) - 2, self.pot, self.stack, self.min_bet), 6 - len(board)
        menus: Sequence[StreetSizes] = [sizes] * streets if sizes else DEFAULT_SIZES[streets]
        tree = sized_tree(start, menus, played) if self.tree is None else written_tree(start, self.tree)
        return Spot(board, (parse_range(self.oop_range), parse_range(self.ip_range)), self.pot, tree)


class SpotFile(Struct):
    spots: list[WrittenSpot]


def sizes_from(bets: Sequence[float] | None, raises: Sequence[float] | None) -> StreetSizes | None:
    """Sizes given in percent of the pot, or None for the defaults."""
    if not bets and not raises:
        return None
    return StreetSizes(tuple(size / 100 for size in bets or [66]), tuple(size / 100 for size in raises or [60]))


def find_spot(text: str, wanted: str | None) -> WrittenSpot:
    spots = read_json(text, SpotFile, "a spot file").spots
    found = [spot for spot in spots if wanted in (None, spot.id)]
    if len(found) != 1:
        raise InputError(
            f"Choose one spot with --id. The file has: {', '.join(spot.id for spot in spots[:40]) or 'none'}."
        )
    return found[0]
