"""A whole tournament as a log. The seed and the decisions fix every byte, so writing one and checking one are alike."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from engine import deck
from engine.errors import InputError
from engine.log import chain
from engine.log import events as ev
from engine.rules.structure import Chips, Structure
from engine.tapes.rounds import record_of, taped
from engine.tapes.tape import TapedHand
from engine.tournament.director import Director
from engine.tournament.format import MOST_ENTRANTS, Format
from engine.tournament.prizes import payouts


@ev.register
class TournamentOpened(ev.Event, frozen=True, tag="tournament_opened"):
    scope = "public"
    version: int
    game: str
    name: str
    players: Annotated[tuple[ev.Player, ...], Meta(min_length=2, max_length=MOST_ENTRANTS)]
    format: Format
    ladder: tuple[Chips, ...]  # The prizes, from first place down.
    commitment: str
    seed_chosen: bool
    timed: bool = False  # `clock_set` events move the levels, and the rounds do not.


@ev.register
class HandPlayed(ev.Event, frozen=True, tag="hand_played"):
    scope = "public"
    round: int
    hand: TapedHand
    commitment: str
    stacks: tuple[int, ...]  # Afterwards, in the order of the hand's players.


@ev.register
class ReEntered(ev.Event, frozen=True, tag="re_entered"):
    scope = "public"
    round: int
    entrant: int


@ev.register
class Placed(ev.Event, frozen=True, tag="placed"):
    scope = "public"
    entrant: int
    place: int


@ev.register
class Paid(ev.Event, frozen=True, tag="paid"):
    scope = "public"
    prizes: tuple[int, ...]  # By entrant.
    digest: str  # The tape's.


class Decisions(NamedTuple):
    """All that the seed does not decide."""

    actions: Sequence[tuple[int, ...]]  # Of each hand in turn, as a tape writes them.
    re_entries: Mapping[int, int]  # How many each entrant made. Nobody can pass one up and take a later one.
    clock: Mapping[int, Sequence[ev.ClockSet]]  # By the number of hands dealt before them.


def replay(opening: TournamentOpened, seed: str, decisions: Decisions) -> Iterator[ev.Event]:
    """Every event of the log. Raises InputError at a decision that the rules do not allow."""
    yield opening
    director = Director(opening.format, len(opening.players), seed)
    structure, commitments, records = Structure("tournament", director.format.stack, director.format.levels), [], []
    director.called_level = int(opening.timed)
    while not director.over:
        for said in decisions.clock.get(director.hands, ()):
            if opening.timed:
                director.called_level = said.level_after(director.called_level)
            yield said
        for table, deal in enumerate(director.deal()):
            if deal.setup.number > len(decisions.actions):
                raise InputError(f"hand {deal.setup.number} is still to play")
            hand = taped(deal, table, decisions.actions[deal.setup.number - 1])
            dealt = hand.expand(structure, seed, hand.seated)
            if not dealt.dealer.over:
                raise InputError(f"hand {hand.number} stops with a player still to act")
            director.report_in_order(deal, dealt.dealer.betting.stacks)
            commitments.append(deck.commitment(dealt.seed, str(hand.number)))
            records.append(record_of(hand))
            yield HandPlayed(director.rounds, hand, commitments[-1], tuple(dealt.dealer.betting.stacks))
        playing, made = sorted(director.playing), director.re_entries
        again = [entrant for entrant in director.may_re_enter if made[entrant] < decisions.re_entries.get(entrant, 0)]
        director.close_round(again)
        yield from (ReEntered(director.rounds, entrant) for entrant in again)
        yield from (Placed(entrant, director.places[entrant]) for entrant in playing if director.places[entrant])
    digest = hashlib.sha256(bytes.fromhex("".join(commitments)) + b"".join(records)).hexdigest()
    yield from (Paid(tuple(payouts(director.places, opening.ladder)), digest), ev.MasterSeedRevealed(seed))
    yield ev.GameClosed("finished")


def lines(events: Iterable[ev.Event]) -> Iterator[str]:
    """Nothing is withheld, so there are no salts; and there are no times."""
    previous = chain.GENESIS
    for seq, event in enumerate(events, 1):
        link = chain.link(previous, seq, event, salted=False)
        previous = link.hash
        yield link.line("", withheld=False)


def decisions_in_log(events: Iterable[ev.Event]) -> Decisions:
    actions: list[tuple[int, ...]] = []
    re_entries, clock = Counter[int](), defaultdict(list)
    for event in events:
        match event:
            case HandPlayed():
                actions.append(event.hand.actions)
            case ReEntered():
                re_entries[event.entrant] += 1
            case ev.ClockSet():
                clock[len(actions)].append(event)
    return Decisions(actions, re_entries, clock)
