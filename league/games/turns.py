"""Take a game's next step. Safe to run twice, or again after a crash: the log says what is left to do."""

import logging
import time
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from engine import deck
from engine.log import events as ev
from engine.observation import Observation, observe
from engine.rules.structure import Setup
from league import rows
from league.games import clock, feed, log, queue, table
from league.games.models import Game, Seat
from league.minds.kinds import CHARACTER, KINDS
from league.minds.mind import CannotPlayError, Decision, Turn
from league.personas.parts import BriefedMind
from solver.icm import ladder_for
from solver.preflop.reading import open_tables

logger = logging.getLogger(__name__)
LEASE, RENEW_EVERY_S = timedelta(seconds=10), 1.0
EARLY = timedelta(milliseconds=50)  # Timers fire a little before or after they are due.
PAUSE = timedelta(seconds=15)
WARM_UP_S = 180
TROUBLES_KEPT, ALARM_IN_A_ROW, ALARM_IN_ALL = 10, 3, 5
AWAY_AFTER = 3  # Turns missed in a row.


class OvertakenError(Exception):
    """The table moved, or the game closed, while this step was being taken."""


def take_turn(game_id: str, version: int) -> Game | None:
    """Returns the game after the step, or None if the step was not this caller's to take."""
    if not _lease(game_id, version):
        return None
    game = rows.get(Game, id=game_id)
    logged = log.current_hand(game)
    try:
        if game.version != version:
            raise OvertakenError
        between_hands = not game.hand_number or bool(ev.each(logged, ev.HandClosed))
        dealing = bool(game.table_clock and between_hands and table.next_setup(game, logged))
        if dealing or (game.table_clock and game.clock.paused):
            game = clock.consult(game_id, dealing)
            if game.version != version or game.clock.stopped:
                return game
        if between_hands:
            return _deal(game, logged)
        if decided := _decided(logged):
            return table.act(game_id, decided.seat, decided.action, version)
        return _decide(game, logged)
    except CannotPlayError as reason:
        return _pause(game, str(reason))
    except (OvertakenError, table.StaleVersionError):
        return None


def _lease(game_id: str, version: int) -> bool:
    """Claim the step if it is due and free. This keeps a task delivered twice from paying a model twice."""
    now = timezone.now()
    until, due, free = map(connection.ops.adapt_datetimefield_value, (now + LEASE, now + EARLY, now))
    sql = """UPDATE league_game SET leased_until = %s WHERE id = %s AND version = %s AND closed_at IS NULL
             AND due_at <= %s AND (leased_until IS NULL OR leased_until < %s)"""
    return bool(rows.execute(sql, [until, game_id, version, due, free]))


def _decided(logged: Sequence[ev.Event]) -> ev.Decided | None:
    """The decision already made on this turn, if there is one."""
    last = next(event for event in reversed(logged) if isinstance(event, ev.ToAct | ev.Decided))
    return last if isinstance(last, ev.Decided) else None


def _deal(seen: Game, logged: Sequence[ev.Event]) -> Game:
    seats = list(seen.seats.exclude(mind="chart"))
    if not seen.hand_number:
        _warm(seen, seats)
    if setup := table.next_setup(seen, logged):
        if _abandoned(seats, setup):
            return table.stop_game(seen.id, "abandoned")
        if not seen.is_room:
            open_tables(setup, ladder_for(log.opening(seen.id).structure.played_as))
    with log.locked(seen.id) as game:
        _still_at(game, seen)
        log.append(game, _resume(game))
        table.deal(game, logged)
        if not game.closed_at:  # A frame is made from one hand's events, so an alarm that stands is said again.
            log.append(game, [ev.Alarm(seat.number, _cause(seat)) for seat in seats if _alarming(seat)])
    return game


def _abandoned(seats: list[Seat], setup: Setup) -> bool:
    """Whether the table was for seats that call in, and each of them is now out of chips or away."""
    callers = [seat for seat in seats if KINDS[seat.mind].calls_in]
    return bool(callers) and all(seat.missed >= AWAY_AFTER or seat.number not in setup.order for seat in callers)


def _warm(seen: Game, seats: list[Seat]) -> None:
    """Each warm-up is logged as it ends, so that a pause or a restart does not pay for it again."""
    minds = [KINDS[seat.mind].build(seat.recipe) for seat in seats]
    for seat, mind in zip(seats, minds, strict=True):
        if not seat.troubles and (trial := mind.warm(_turn(seen, seat, WARM_UP_S, ""))):
            with log.locked(seen.id) as game:
                _still_at(game, seen)
                log.append(game, trial.traces)
                seat.troubles = [trial.trouble] * ALARM_IN_A_ROW
                rows.update(seat, ["troubles"])
            if trial.trouble:
                _sound_alarm(seat)


def _decide(seen: Game, logged: list[ev.Event]) -> Game:
    observation = observe(log.opening(seen.id).structure.played_as, logged, seen.recall())
    seat = rows.get(Seat, game_id=seen.id, number=observation.seat)
    mind, allowed_s = KINDS[seat.mind].build(seat.recipe), settings.LEAGUE_CLOCK_S + seat.bank_s
    if CHARACTER in seat.recipe:
        mind = BriefedMind(mind, seat.recipe[CHARACTER], seen.opened_at, decides=seat.mind == "model")
    if KINDS[seat.mind].clocked:
        seen.clock_ends_at = timezone.now() + timedelta(seconds=allowed_s)
    started = time.monotonic()
    decision = mind.decide(observation, _turn(seen, seat, allowed_s, f"{seen.hand_number}:{len(observation.history)}"))
    took_s = time.monotonic() - started

    with log.locked(seen.id) as game:
        _still_at(game, seen)
        if game.seq != seen.seq and _decided(log.current_hand(game)):
            raise OvertakenError  # Our lease ran out, and another worker has answered.
        log_decision(game, seat, decision, took_s)
        if game.pace and not KINDS[seat.mind].calls_in:  # Its owner could send another action during the wait.
            game.due_at = timezone.now() + timedelta(seconds=_reading_s(observation, decision, took_s) * game.pace)
            game.leased_until = game.clock_ends_at = None
            game.draft = ""
            queue.next_step(game)
        else:
            table.play(game, logged, seat.number, decision.action)
    return game


def log_decision(game: Game, seat: Seat, decision: Decision, took_s: float = 0) -> None:
    decided = ev.Decided(seat.number, decision.action, decision.thought, decision.how, decision.note)
    log.append(game, [*_resume(game), *decision.traces, decided, *_keep_score(seat, decision, took_s)])


def _turn(game: Game, seat: Seat, allowed_s: float, name: str) -> Turn:
    told, told_at = None, 0.0

    def thinking(draft: str) -> None:
        nonlocal told, told_at
        if draft == told and time.monotonic() - told_at < RENEW_EVERY_S:
            return
        is_news, told, told_at = draft != told, draft, time.monotonic()
        until, ends_at = map(connection.ops.adapt_datetimefield_value, (timezone.now() + LEASE, game.clock_ends_at))
        sql = "UPDATE league_game SET leased_until = %s, clock_ends_at = %s, draft = %s WHERE id = %s AND version = %s"
        if not rows.execute(sql, [until, ends_at, draft, game.id, game.version]):
            raise OvertakenError
        if game.paused:
            with log.locked(game.id) as current:
                log.append(current, _resume(current))
            game.paused = ""
        if is_news:
            feed.draft_changed(game)

    return Turn(seat.number, deck.derive(game.master_seed, f"mix:{name}"), time.monotonic() + allowed_s, thinking)


def _still_at(game: Game, seen: Game) -> None:
    if game.version != seen.version:
        raise OvertakenError


def _reading_s(observation: Observation, decision: Decision, took_s: float) -> float:
    """How long a thought stays up before its action. Decisions after the flop also give the solver time."""
    least_s = {"preflop": 0.9, "flop": 3.5}.get(observation.street, 2.5) - took_s
    return max(least_s, feed.reading_s(decision.thought, decision.how, decision.note))


def _keep_score(seat: Seat, decision: Decision, took_s: float) -> list[ev.Event]:
    """Charge the seat's time bank and count its fallbacks. Returns an alarm if it keeps falling back."""
    # Time left on the clock refills the bank, so one long think early on does not rush a model all night.
    seat.bank_s = min(
        settings.LEAGUE_BANK_S, max(0, seat.bank_s + settings.LEAGUE_CLOCK_S - took_s + decision.solving_s)
    )
    seat.decisions += 1
    seat.fallbacks += decision.how == "fallback"
    was_alarming = _alarming(seat)
    seat.troubles = [*seat.troubles, decision.trouble][-TROUBLES_KEPT:]
    rows.update(seat, ["bank_s", "decisions", "fallbacks", "troubles"])
    if was_alarming or not _alarming(seat):
        return []
    _sound_alarm(seat)
    return [ev.Alarm(seat.number, _cause(seat))]


def _alarming(seat: Seat) -> bool:
    """A seat that calls in is its owner's to mend, not the operator's."""
    failing = seat.missed >= ALARM_IN_A_ROW or sum(map(bool, seat.troubles)) >= ALARM_IN_ALL
    return failing and not KINDS[seat.mind].calls_in


def _cause(seat: Seat) -> str:
    return str(Counter(filter(None, seat.troubles)).most_common(1)[0][0])


def _sound_alarm(seat: Seat) -> None:
    logger.warning("%s (%s) keeps failing: %s. `league doctor` can say more.", seat.name, seat.label, _cause(seat))


def _pause(seen: Game, reason: str) -> Game:
    with log.locked(seen.id) as game:
        if game.version == seen.version:
            if game.paused != reason:
                logger.warning("%s is paused. %s", game, reason)
                log.append(game, [ev.Paused(reason)])
            game.paused, game.leased_until, game.due_at = reason, None, timezone.now() + PAUSE
            queue.next_step(game)
    return game


def _resume(game: Game) -> list[ev.Event]:
    was_paused, game.paused = game.paused, ""
    return [ev.Resumed()] if was_paused else []
