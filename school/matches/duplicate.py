"""Open a match, and settle it once both its games have closed."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from engine import deck
from engine.charts.chart import parse_chart
from engine.errors import InputError
from engine.log import events as ev
from engine.rules.structure import cash
from league.games import log
from league.games.models import Game, Seat
from league.games.table import open_game
from league.minds.kinds import KINDS, PATIENT, Entrant
from league.minds.lineup import asked, unaided
from league.minds.mind import printable
from league.minds.model.style import Sampling, Style
from school import record
from school.matches.models import Match, Outcome, Side, Winnings
from solver.intervals import Sums
from solver.luck.aivat import Adjuster, Copy

CURVE_POINTS = 120
LEAST_DEALS = 30  # Fewer may hold no large pot, and then the interval is far too narrow to name a winner.
NEEDED = (ev.HandOpened, ev.HoleCards, ev.Acted, ev.BoardDealt, ev.HandClosed, ev.SeedRevealed, ev.Drawn)


def asked_alike(entrants: list[Entrant], style: Style, sampling: Sampling, prompt: str | None) -> list[Entrant]:
    """A model's label says how it was asked, so that its record is kept apart from its usual one."""
    usual, parts = Sampling(), [f"prompt {hashlib.sha256(prompt.encode()).hexdigest()[:6]}"] if prompt else []
    chosen = msgspec.structs.asdict(sampling).items()
    parts += [f"{name.replace('_', ' ')} {value}" for name, value in chosen if value != getattr(usual, name)]
    if parts and not any(one.player.mind == "model" for one in entrants):
        raise InputError("A prompt and sampling are for a model, and neither of these minds is one.")

    def labelled(entrant: Entrant) -> Entrant:
        if not parts or entrant.player.mind != "model":
            return entrant
        label = printable(f"{entrant.player.label[:100]} ({', '.join(parts)})")[:190]
        return replace(entrant, player=msgspec.structs.replace(entrant.player, label=label))

    return [labelled(asked(one, style, None if sampling == usual else sampling, prompt)) for one in entrants]


def open_match(
    first: Entrant, second: Entrant, hands: int, seed: str | None = None, stack_bb: int = 100, hosted: bool = False
) -> Match:
    if hands % 2:
        raise InputError(f"A match is two games of one length, so it needs an even number of hands, not {hands}.")
    structure, dealt_from = cash(hands // 2), deck.fresh_seed() if seed is None else seed
    # A notebook grows between runs, and could hold a note on these very deals.
    first, second = _patient(unaided(first)), _patient(unaided(second))
    structure = msgspec.structs.replace(structure, stack=stack_bb * structure.levels[0].big_blind)
    # An outside program could remember a deal, and the other game would show the cards that a sealed chart held.
    apart = any(one.sealed or KINDS[one.player.mind].outside for one in (first, second))
    seeds = [deck.derive(dealt_from, f"game:{number}") if apart else dealt_from for number in (1, 2)]
    with transaction.atomic():
        games = [
            open_game(seats, structure, its_seed, hosted, priced=False, seed_chosen=seed is not None)
            for seats, its_seed in zip(((first, second), (second, first)), seeds, strict=True)
        ]
        title = " v ".join(player.name for player in log.opening(games[0].id).players)
        return Match.objects.create(first=games[0], second=games[1], title=title)


def unsettled() -> QuerySet[Match]:
    return Match.objects.filter(outcome_json="", first__closed_at__isnull=False, second__closed_at__isnull=False)


def settle(match: Match) -> Outcome:
    """A game that was stopped early leaves the deals that both finished."""
    seats = list(match.first.seats.all())
    adjuster = Adjuster([parse_chart(seat.recipe["chart"]).cells if seat.mind == "chart" else None for seat in seats])
    structure = log.opening(match.first_id).structure
    big_blind, raw, duplicate, adjusted, curve = structure.levels[0].big_blind, Sums(), Sums(), Sums(), []
    for copies in zip(_copies(match.first, 0), _copies(match.second, 1), strict=False):
        won = [(ev.each(hand, ev.HandClosed)[0].stacks[seat] - structure.stack) / big_blind for hand, seat, _ in copies]
        for one in won:
            raw.add(one)
        duplicate.add(sum(won), 2)
        adjuster.add(copies, adjusted, big_blind)
        so_far = adjusted.mean.times(raw.count)
        curve.append((raw.count, raw.total, so_far.value or 0, so_far.margin or 0))
    ahead = seats[adjusted.total < 0].name
    outcome = Outcome(
        version=1,
        match=match.id,
        games=(match.first_id, match.second_id),
        hands=raw.count,
        minds=(_side(seats[0], match.second.seats.get(number=1)), _side(seats[1], match.second.seats.get(number=0))),
        raw=_winnings(raw),
        duplicate=_winnings(duplicate) if match.shares_deals else None,
        adjusted=_winnings(adjusted),
        saving=(raw.stderr / adjusted.stderr) ** 2 if raw.stderr and adjusted.stderr else None,
        winner=ahead if adjusted.mean.excludes_zero and adjusted.clusters >= LEAST_DEALS else None,
        curve=curve[:: -1 - len(curve) // CURVE_POINTS][::-1],
    )
    Match.objects.filter(id=match.id).update(outcome_json=msgspec.json.encode(outcome).decode())
    return outcome


def _patient(entrant: Entrant) -> Entrant:
    """An outage is no result, so the match waits it out."""
    remote = entrant.player.mind in ("model", "agent")
    return replace(entrant, recipe=entrant.recipe | {PATIENT: True}) if remote else entrant


def _copies(game: Game, seat: int) -> Iterator[Copy]:
    for block in record.blocks(game):
        for hand in record.read(game, block, NEEDED).values():
            mixes, actions = {}, 0
            for event in hand:
                actions += isinstance(event, ev.Acted)
                if isinstance(event, ev.Drawn):
                    mixes[actions] = dict(event.chances)
            yield Copy(hand, seat, mixes)


def _side(seat: Seat, other_copy: Seat) -> Side:
    return Side(
        seat.name,
        seat.label,
        "known" if seat.mind == "chart" else "mixes known" if seat.mind in ("book", "engine", "voiced") else "unknown",
        seat.decisions + other_copy.decisions,
        seat.fallbacks + other_copy.fallbacks,
    )


def _winnings(sums: Sums) -> Winnings:
    mean, stderr = sums.mean.times(100), sums.stderr
    interval = None if mean.low is None or mean.high is None else (mean.low, mean.high)
    return Winnings(mean.value or 0, None if stderr is None else 100 * stderr, interval)
