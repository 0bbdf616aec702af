"""Every way the table moves: a game opens, a hand is dealt, a seat acts, the game closes."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from engine import deck
from engine.dealer import CommittedHand, hand_id
from engine.errors import InputError
from engine.frames import STEPS
from engine.log import events as ev
from engine.memory import Memory
from engine.observation import observe
from engine.rules.betting import Action, IllegalActionError
from engine.rules.kernel import MAX_PLAYERS
from engine.rules.structure import Setup, Structure
from engine.tournament.clock import Clock
from league.games import log, queue
from league.games.models import NEVER, Game, Hand, Seat, new_game_id
from league.grading.jobs import file_for_grading
from league.layers.nightly import file_for_credit
from league.minds.kinds import KINDS, Entrant
from solver.book.verdicts import first_verdict, lacks, solvable, with_size
from solver.equity import with_win_chances


class StaleVersionError(Exception):
    """The table has moved since the caller last looked."""


def open_game(
    entrants: Sequence[Entrant],
    structure: Structure,
    seed: str | None = None,
    hosted: bool = False,
    pace: float = 0,
    *,
    game_id: str | None = None,
    listed: bool = True,
    priced: bool = True,
    seed_reveal: ev.SeedReveal | None = None,
    clock_s: float | None = None,
    seed_chosen: bool = True,
    level_s: float = 0,
    occasion: str = "",
) -> Game:
    """A game with a `seed_reveal` policy is a Room. `seed_chosen` is false for a random seed drawn beforehand."""
    if not 2 <= len(entrants) <= MAX_PLAYERS:
        raise InputError(f"A table seats 2 to {MAX_PLAYERS}, not {len(entrants)}.")
    master_seed, players = deck.fresh_seed() if seed is None else seed, _named_apart(entrants)
    # A Room's audience sees no more than a seat does, so it need not be kept a hand behind.
    delayed = not seed_reveal and any(KINDS[player.mind].outside for player in players)
    sealed = tuple(seat for seat, entrant in enumerate(entrants) if entrant.sealed)
    with transaction.atomic():
        new = Game.objects.create(
            id=game_id or new_game_id(),
            kind=structure.kind,
            master_seed=master_seed,
            hosted=hosted,
            delayed=delayed,
            sealed=bool(sealed),
            listed=listed,
            priced=priced and not seed_reveal,
            seed_reveal=seed_reveal or "",
            clock_s=clock_s,
            pace=pace,
            occasion=occasion,
            table_clock=msgspec.to_builtins(Clock(level_s)) if structure.kind != "cash" else None,
        )
        Seat.objects.bulk_create(
            Seat(
                game=new,
                number=number,
                owner_id=entrant.owner_id,
                recipe=entrant.recipe,
                bank_s=settings.LEAGUE_BANK_S,
                **msgspec.structs.asdict(player),
            )
            for number, (entrant, player) in enumerate(zip(entrants, players, strict=True))
        )
        with log.locked(new.id) as game:
            terms = deck.commitment(master_seed, "game"), seed_chosen and seed is not None, sealed, seed_reveal
            log.append(game, [ev.GameOpened(ev.LOG_VERSION, game.id, players, structure, *terms)])
            queue.next_step(game)
    return game


def act(game_id: str, seat: int, action: Action, expected_version: int) -> Game:
    """The only way a hand moves."""
    with log.locked(game_id) as game:
        if game.version != expected_version or game.closed_at:
            raise StaleVersionError
        play(game, log.current_hand(game), seat, action)
    return game


def play(game: Game, logged: Sequence[ev.Event], seat: int, action: Action, deals_on: bool = False) -> ev.Acted:
    """`act` for a caller that already holds the lock and the hand's events. `deals_on` also deals the next hand."""
    opened = ev.each(logged, ev.HandOpened)
    hand = _hand(game, opened[0].setup, [acted.action for acted in ev.each(logged, ev.Acted)]) if opened else None
    if hand is None or hand.dealer.to_act != seat:
        raise IllegalActionError("it is not this seat's turn")
    known = len(hand.events)
    hand.dealer.act(action)
    acted = ev.each(hand.dealer.events, ev.Acted)[-1]
    # Left unpriced, the wildest sizes would be the very ones to drop out of every average.
    if (verdicts := ev.each(logged, ev.Verdict)) and lacks(verdicts[-1], acted):
        seen = observe(hand.structure.played_as, hand.events[:known], Memory())
        log.append(game, [with_size(verdicts[-1], seen, acted.action)])
    _record(game, hand, known, deals_on)
    return acted


def next_setup(game: Game, logged: Sequence[ev.Event]) -> Setup | None:
    """The hand that follows the finished one in `logged`, if the game goes on."""
    opening = log.opening(game.id)
    if opening.structure.directed:
        return msgspec.json.decode(game.called, type=Setup)
    if not game.hand_number:
        return opening.structure.first_hand(len(opening.players))
    last, stacks = ev.each(logged, ev.HandOpened)[0].setup, ev.each(logged, ev.HandClosed)[0].stacks
    return opening.structure.next_hand(last, stacks, game.clock.level)


def call_hand(game_id: str, setup: Setup) -> None:
    """A director's word to one of its tables, which then plays this hand and waits again."""
    with log.locked(game_id) as game:
        game.called, game.due_at = msgspec.json.encode(setup).decode(), timezone.now()
        queue.next_step(game)


def deal(game: Game, logged: Sequence[ev.Event]) -> None:
    """Deal the next hand of a locked game, or close the game if there is none."""
    if setup := next_setup(game, logged):
        game.hand_number = setup.number
        _record(game, _hand(game, setup, []), 0)
        return
    stacks, players = ev.each(logged, ev.HandClosed)[0].stacks, log.opening(game.id).players
    left = [player.name for player, stack in zip(players, stacks, strict=True) if stack]
    _close(
        game,
        ev.GameClosed("finished"),
        f"{left[0]} wins" if (game.kind == "sit-n-go" or game.is_room) and len(left) == 1 else "Played out",
    )


def publish_charts(game_id: str) -> None:
    """Release the cards and seeds that waited on a sealed chart."""
    with log.locked(game_id) as game:
        game.sealed = False


def stop_game(game_id: str, reason: Literal["stopped", "abandoned"] = "stopped") -> Game:
    """Close a game early. A hand in progress is void."""
    with log.locked(game_id) as game:
        if game.occasion and not game.closed_at:
            # Its season waits on it, and the seed that closing reveals would give a sealed final away.
            raise InputError(f"{game} is in play, and cannot be stopped. Its clock can be paused.")
        game.encore = False
        if not game.closed_at:
            _close(game, ev.GameClosed(reason), reason.capitalize())
    return game


def dismiss(game_id: str, reason: Literal["finished", "stopped"]) -> None:
    """Close a table on the word of the tournament or the season that it is part of."""
    with log.locked(game_id) as game:
        if not game.closed_at:
            _close(game, ev.GameClosed(reason), "Played out" if reason == "finished" else "Called off")


def _hand(game: Game, setup: Setup, actions: Sequence[Action]) -> CommittedHand:
    return CommittedHand(
        log.opening(game.id).structure, setup, deck.hand_seed(game.master_seed, hand_id(setup)), actions
    )


def _record(game: Game, hand: CommittedHand, known: int, deals_on: bool = False) -> None:
    """Append the rulings after the first `known`, with what the audience is told beside them."""
    rulings, seat, players = hand.events, hand.dealer.to_act, log.opening(game.id).players
    # Nobody would ever be shown a Room's win chances or live verdicts, so it has none.
    fresh: list[ev.Event] = list(rulings[known:] if game.is_room else with_win_chances(rulings, known))
    observation = observe(hand.structure.played_as, rulings, Memory()) if game.priced and seat is not None else None
    if observation:
        # The first verdict goes in with the turn itself, so no action can come first or has to wait for a verdict.
        fresh.append(first_verdict(observation))
    log.append(game, fresh)
    _move(game, wait_ms=sum(STEPS[type(event)][1] for event in fresh if type(event) in STEPS))
    if seat is None:
        _file(game, rulings)
    elif observation and solvable(observation):
        queue.solve(game, players[seat])
    if seat is None and hand.structure.directed:
        game.called, game.due_at = "", NEVER
    elif seat is None and deals_on:
        deal(game, rulings)
    elif seat is not None and KINDS[players[seat].mind].calls_in:
        # No task is queued. If the seat stays silent, the sweeper finds its time is up.
        game.awaited = seat
        game.due_at = game.clock_ends_at = game.due_at + timedelta(seconds=game.clock_s or settings.LEAGUE_CLOCK_S)
    else:
        queue.next_step(game)


def _move(game: Game, wait_ms: int) -> None:
    game.version += 1
    game.due_at = timezone.now() + timedelta(milliseconds=wait_ms * game.pace)
    game.leased_until = game.clock_ends_at = game.awaited = None
    game.draft = ""


def _file(game: Game, hand: list[ev.Ruling]) -> None:
    memory = game.recall()
    memory.remember(hand)
    game.memory = msgspec.json.encode(memory).decode()
    players, awards = log.opening(game.id).players, ev.each(hand, ev.PotAwarded)
    pot = sum(award.amount for award in awards)
    filed = Hand.objects.create(
        game=game,
        number=game.hand_number,
        last_seq=game.seq,
        pot=pot,
        pot_bb=pot / ev.each(hand, ev.HandOpened)[0].setup.stakes.big_blind,
        board=" ".join(memory.recent[-1].board),
        winners=", ".join(players[award.seat].name for award in awards if award.pot == 0),
        winning_hand=awards[0].hand or "",
        standings=[memory.habits[seat].net for seat in range(len(players))],
        listed=game.listed and not game.is_room,
    )
    if game.is_room:
        return  # Its owners ask for their grades, and an outsider's table does not judge the Engine's layers.
    file_for_grading(filed, hand)
    if any(player.mind in ("engine", "voiced") for player in players):
        file_for_credit(filed)


def _close(game: Game, closed: ev.GameClosed, result: str) -> None:
    directed = log.opening(game.id).structure.directed  # Then other tables are still dealing from the same seed.
    log.append(game, [closed] if directed else [ev.MasterSeedRevealed(game.master_seed), closed])
    _move(game, wait_ms=0)
    game.closed_at, game.result, game.paused = timezone.now(), result, ""


def _named_apart(entrants: Sequence[Entrant]) -> tuple[ev.Player, ...]:
    """Number the players who share a name, since hand histories know them by name alone."""
    given = [entrant.player.name for entrant in entrants]
    numbered = [f"{name} {seat}" for seat, name in enumerate(given, 1)]
    names = [apart if given.count(name) > 1 else name for name, apart in zip(given, numbered, strict=True)]
    if len(set(names)) < len(names):
        names = numbered
    return tuple(msgspec.structs.replace(one.player, name=name) for one, name in zip(entrants, names, strict=True))
