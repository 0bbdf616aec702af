"""Tally one block of a game's hands."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from operator import add

from msgspec import Struct, field
from msgspec.structs import astuple

from engine.cards import COMBO_INDEX, HAND_OF_COMBO, NAMES
from engine.grades import grade
from engine.log import events as ev
from engine.observation import Observation
from engine.rules.betting import MOVES
from league.games import log
from league.games.models import Game
from school import record
from school.credentials.models import Totals
from solver.intervals import Sums
from solver.luck import board

NEEDED = (*board.NEEDED, ev.HoleCards, ev.Verdict, ev.Decided, ev.HandClosed)
PREFLOP = ("first in", "against a raise", "against a three-bet", "against a four-bet")
POSTFLOP = ("with no bet", "against a bet", "against a raise", "against a raise")
HAND_OF_CARDS = {
    (a, b): int(HAND_OF_COMBO[COMBO_INDEX[i, j]]) for i, a in enumerate(NAMES) for j, b in enumerate(NAMES)
}


class Page(Struct):
    """A line's part of a sheet.

    `totals` has Sums under `raw`, `adjusted`, `loss:preflop`, `loss:postflop` and `loss:SITUATION`, and the decisions
    and fallbacks under `counts`. `mix:SITUATION` there, and `SITUATION:HAND` in `ranges`, are the folds, calls and
    raises played, then those that the Book would have played in the same spots.
    """

    totals: Totals = field(default_factory=dict)
    ranges: Totals = field(default_factory=dict)


class _Tally:
    def __init__(self) -> None:
        self.sums: dict[str, Sums] = defaultdict(Sums)
        self.mixes: dict[tuple[str, int | None], list[float]] = defaultdict(lambda: [0] * 6)  # With a preflop hand.
        self.decisions = self.fallbacks = 0

    def page(self) -> Page:
        page = Page({name: list(astuple(sums)) for name, sums in self.sums.items()})
        page.totals["counts"] = [self.decisions, self.fallbacks]
        for (situation, hand), mix in self.mixes.items():
            page.totals[f"mix:{situation}"] = list(map(add, page.totals.get(f"mix:{situation}", [0] * 6), mix))
            if hand is not None:
                page.ranges[f"{situation}:{hand}"] = mix
        return page


def tally_block(game: Game, block: int, lines: Sequence[str], skipped: float) -> dict[str, Page]:
    """`lines` names each seat's line. So many of the game's first hands are `skipped`."""
    audience, tallies = log.audience(game), {line: _Tally() for line in lines}
    finals = record.final_verdicts(game, block, audience)
    for number, hand in record.read(game, block, NEEDED, audience).items():
        if number > skipped:
            _tally_hand(hand, finals[number], [tallies[line] for line in lines])
    return {line: tally.page() for line, tally in tallies.items()}


def _tally_hand(hand: list[ev.Event], finals: dict[int, ev.Verdict], tallies: list[_Tally]) -> None:
    setup, stacks = ev.each(hand[:1], ev.HandOpened)[0].setup, ev.each(hand[-4:], ev.HandClosed)[0].stacks
    big_blind, positions, luck = setup.stakes.big_blind, setup.positions, board.board_luck(hand, len(stacks))
    held = {event.seat: HAND_OF_CARDS[event.cards[0], event.cards[1]] for event in hand if type(event) is ev.HoleCards}
    # All that a line does in one hand is one cluster, even from several seats.
    clusters: dict[tuple[_Tally, str], list[float]] = defaultdict(list)
    for seat in setup.order:
        won = stacks[seat] - setup.stacks[seat]
        clusters[tallies[seat], "raw"].append(won / big_blind)
        clusters[tallies[seat], "adjusted"].append((won - luck[seat]) / big_blind)
    street, raises, limped = "preflop", 0, False
    for turn in record.turns(hand, finals):
        acted, decided, verdict = turn.acted, turn.decided, turn.verdict
        if acted.street != street:
            street, raises = acted.street, 0
        tally, preflop = tallies[acted.seat], street == "preflop"
        tally.decisions += 1
        if decided and decided.how == "fallback":
            tally.fallbacks += 1
        elif verdict and verdict.basis != "ranges assumed" and (preflop or verdict.final):
            situation = _situation(street, positions[acted.seat], raises, limped)
            mix, action = tally.mixes[situation, held[acted.seat] if preflop else None], acted.action
            mix[MOVES[action.verb]] += 1
            for line in verdict.lines:
                mix[3 + MOVES[line.verb]] += line.frequency
            if (loss := grade(verdict, action, big_blind).loss_bb) is not None:
                clusters[tally, "loss:preflop" if preflop else "loss:postflop"].append(loss)
                clusters[tally, f"loss:{situation}"].append(loss)
        raises += acted.verb in ("bet", "raise")
        limped |= acted.verb == "call"
    for (tally, name), values in clusters.items():
        tally.sums[name].add(sum(values), len(values))


def situation_of(seen: Observation) -> str:
    verbs = [acted.action.verb for acted in seen.history if acted.street == seen.street]
    return _situation(seen.street, seen.setup.positions[seen.seat], verbs.count("raise"), "call" in verbs)


@cache
def _situation(street: str, position: str, raises: int, limped: bool) -> str:
    if street != "preflop":
        return f"{street.capitalize()} {POSTFLOP[min(raises, 3)]}"
    return f"{position} {'against a limp' if limped and not raises else PREFLOP[min(raises, 3)]}"
