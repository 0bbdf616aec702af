"""Each way a study begins. An impossible spot is refused here, before it is queued."""

from collections.abc import Sequence

import msgspec
import numpy as np
from django.db import transaction

from engine.cards import COMBO_MASKS, COMBOS, mask, names, parse_cards
from engine.compiled import Floats
from engine.errors import InputError
from engine.ranges.text import parse_range, write_range
from league.celery import app
from league.games import log
from league.games.models import Hand
from school.study.models import Study
from school.walk import write_line
from solver.book.grading import Decision, decisions
from solver.book.narrowing import trimmed
from solver.book.streets import streets_of
from solver.book.verdicts import solvable
from solver.postflop.solve import Solver
from solver.postflop.tree import decisions as lines_of
from solver.postflop.tree import walk

MOST_DECISIONS = 400
MOST_WAITING = 5  # For each owner. Studies are solved in turn, so more would hold everyone else up for hours.


def begin(study: Study) -> Study:
    if Study.objects.filter(owner=study.owner_id, finished=False).count() >= MOST_WAITING:
        raise InputError(f"An account may have {MOST_WAITING} studies waiting for the solver. Let one finish first.")
    if study.oop or not study.hand:
        spot = study.spot()
        Solver(spot)
        if len(list(lines_of(spot.tree))) > MOST_DECISIONS:
            raise InputError(f"The first street has over {MOST_DECISIONS} decisions. Use fewer sizes.")
        study.board = " ".join(names(spot.board))
    study.save()
    transaction.on_commit(lambda: queue(study.id), robust=True)
    return study


def queue(study_id: int) -> None:
    app.send_task("school.solve_study", [study_id], expires=10)


def decisions_of(hand: Hand) -> list[Decision]:
    return decisions(log.opening(hand.game_id).structure.played_as, log.finished_hand(hand))


def from_hand(owner_id: int, hand: Hand, number: int) -> Study:
    made = decisions_of(hand)
    if not 0 <= number < len(made) or not solvable(made[number].observation):
        raise InputError("Only a decision after the flop, on a street that two players saw, can be solved.")
    seen = made[number].observation
    play, played = streets_of(seen)[-1], [one.acted.action for one in made if one.acted.street == seen.street]
    start = {
        "board": " ".join(seen.board),
        "pot": play.start.pot,
        "stack": play.start.stack,
        "big_blind": play.start.min_bet,
    }
    return begin(Study(owner_id=owner_id, hand=hand, decision=number, played=msgspec.to_builtins(played), **start))


def with_lock(study: Study, line: list[int], texts: Sequence[str]) -> Study:
    """Hold a decision fixed: the hands named take those actions, and the rest keep the mix they have now."""
    spot = study.spot()
    if len(walk(spot.tree, line)) <= len(line):
        raise InputError("That line ends the street, so there is no decision to lock.")
    strategy = study.strategy(spot, line)
    if len(texts) != len(strategy.actions):
        raise InputError("A lock needs one range for each action.")
    named, solved = np.array([parse_range(text) for text in texts]), np.zeros((len(texts), len(COMBOS)), np.float32)
    solved[:, strategy.combos] = strategy.frequencies
    taken = named.sum(axis=0)
    if (taken > 1.001).any():
        combo = "".join(names(COMBOS[taken.argmax()]))
        raise InputError(f"{combo} is given to more than one action, for more than all of its weight.")
    # What a named hand has left goes to the actions it was not named for.
    rest = np.where(named > 0, 0, solved + 1e-6)
    locked = named + (1 - taken).clip(0) * rest / np.maximum(rest.sum(axis=0), 1e-12)
    same = ("hand", "decision", "board", "oop", "ip", "pot", "stack", "played")
    locks = study.locks | {write_line(line): [write_range(row) for row in locked]}
    return begin(_child(study, locks=locks, **{name: getattr(study, name) for name in same}))


def next_street(study: Study, line: list[int], card: str) -> Study:
    spot = study.spot()
    nodes = walk(spot.tree, line)
    last = nodes[-1].edges[line[-1]] if len(nodes) == len(line) else None
    if last is None or last.ending != "deal" or last.stake == study.stack:
        raise InputError("No betting follows that line.")
    board = parse_cards(f"{study.board} {card}")
    if len(board) != len(spot.board) + 1:
        raise InputError("Name one card, like 7h.")
    ranges = np.array(spot.ranges)
    for depth, node in enumerate(nodes):
        strategy = study.strategy(spot, line[:depth])
        ranges[node.player, strategy.combos] = strategy.reach * strategy.frequencies[line[depth]]
    ranges *= COMBO_MASKS & mask(board) == 0
    if (ranges.sum(axis=1) < 1e-3).any():
        raise InputError("This solve never takes that line, so one range is empty. Lock a decision to force it.")
    oop, ip = ranges_as_text(ranges, board)
    chips = {"pot": study.pot + 2 * last.stake, "stack": study.stack - last.stake}
    return begin(_child(study, board=" ".join(names(board)), oop=oop, ip=ip, **chips))


def ranges_as_text(ranges: Floats, board: list[int]) -> list[str]:
    return [write_range(row) for row in trimmed(ranges, board)]


def _child(study: Study, **fields: object) -> Study:
    return Study(owner_id=study.owner_id, parent=study, big_blind=study.big_blind, sizes=study.sizes, **fields)
