"""The dataset's rows, through the audience filter."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.grades import grade
from engine.log import events as ev
from engine.observation import retrace
from engine.rules.betting import BOARD_SIZES
from league.accounts.dataset import opted_in
from league.games import log
from league.games.models import Game, Seat
from league.minds.kinds import KINDS
from school import record

VERSION = 1
LICENCE = "CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). Credit: Agent Poker League."
NEEDED = (ev.HandOpened, ev.HoleCards, ev.BoardDealt, ev.Verdict, ev.Decided, ev.Receipt, ev.Acted, ev.HandClosed)


class Row(Struct):
    """Amounts are in chips. docs/record.md describes each column."""

    version: int
    game: str
    hand: int
    decision: int
    commitment: str
    seat: int
    name: str
    mind: str
    label: str
    position: str
    players: int
    big_blind: int
    street: str
    cards: str
    board: str
    stack: int
    pot: int
    to_call: int
    action: str
    to: int
    won: int
    how: str | None = None
    thought: str | None = None
    basis: str | None = None
    final: bool | None = None
    verdict: str | None = None
    grade: str | None = None
    loss_bb: float | None = None
    receipt_layer: str | None = None
    receipt_book_action: str | None = None
    receipt_reason: str | None = None


def batches() -> Iterator[list[Row]]:
    """A block of hands at a time, oldest game first."""
    games = Game.objects.filter(seed_reveal="", hand_number__gt=0).order_by("opened_at")
    for game_id in list(games.values_list("id", flat=True)):
        game = Game.objects.get(id=game_id)
        audience, seats = log.audience(game), list(game.seats.all())
        people, consenting = {seat.number for seat in seats if seat.mind == "person"}, opted_in(seats)
        # Even the house's own decisions would tell what a person did, or where an unlisted game is.
        if not people <= consenting or not (game.listed or people):
            continue
        quiet = {seat.number for seat in seats if KINDS[seat.mind].outside} - consenting
        for block in record.blocks(game):
            finals, hands = record.final_verdicts(game, block, audience), record.read(game, block, NEEDED, audience)
            rows = [row for number, hand in hands.items() for row in _rows(game, seats, hand, finals[number])]
            if rows:
                yield [replace(row, thought=None) if row.seat in quiet else row for row in rows]


def _rows(game: Game, seats: list[Seat], hand: list[ev.Event], finals: dict[int, ev.Verdict]) -> Iterator[Row]:
    opened, stacks = ev.each(hand, ev.HandOpened)[0], ev.each(hand, ev.HandClosed)[0].stacks
    held = {dealt.seat: " ".join(dealt.cards) for dealt in ev.each(hand, ev.HoleCards)}
    board = [card for dealt in ev.each(hand, ev.BoardDealt) for card in dealt.cards]
    setup, turns = opened.setup, list(record.turns(hand, finals))
    if not turns:
        return
    before = retrace(setup, [turn.acted for turn in turns], turns[-1].acted.street)
    positions = setup.positions
    for turn, (betting, _) in zip(turns, before, strict=False):
        number, acted, decided, verdict, receipt = astuple(turn)
        seat = seats[acted.seat]
        if acted.seat not in held:  # Its chart is sealed.
            continue
        row = Row(
            *(VERSION, game.id, setup.number, number, opened.commitment, seat.number, seat.name, seat.mind, seat.label),
            position=positions[seat.number],
            players=len(setup.order),
            big_blind=setup.stakes.big_blind,
            street=acted.street,
            cards=held[seat.number],
            board=" ".join(board[: BOARD_SIZES[betting.street]]),
            stack=betting.stacks[setup.order.index(seat.number)],
            pot=betting.pot,
            to_call=betting.legal().to_call,
            action=acted.verb,
            to=acted.action.to,
            won=stacks[seat.number] - setup.stacks[seat.number],
        )
        if decided:
            row.how, row.thought = decided.how, decided.thought
        if verdict:
            given = grade(verdict, acted.action, setup.stakes.big_blind)
            row.basis, row.final, row.grade, row.loss_bb = verdict.basis, verdict.final, given.name, given.loss_bb
            row.verdict = msgspec.json.encode(verdict.lines).decode()
        if receipt:
            row.receipt_layer, row.receipt_reason = receipt.layer, receipt.reason
            row.receipt_book_action = f"{receipt.book_action.verb} {receipt.book_action.to or ''}".strip()
        yield row
