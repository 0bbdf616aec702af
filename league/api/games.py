"""The record, read-only, as the site's audience has it."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from engine.log.events import GameOpened, Player
from engine.rules.structure import Structure
from league.api.operation import Asking, Caller, Operation
from league.api.paging import Page, page_of
from league.games import log
from league.games.models import Game, Hand
from league.rooms.refusals import RefusedError


class GameRecord(Struct):
    """Whoever chose a game's seed could know its cards."""

    id: str
    room: bool
    status: str
    result: str
    opened_at: datetime
    closed_at: datetime | None
    hands: int
    players: tuple[Player, ...]
    structure: Structure
    commitment: str
    seed_chosen: bool


class Games(Struct):
    games: list[GameRecord]
    more: bool


class HandSummary(Struct):
    """`standings` are each seat's chips won or lost in the game so far."""

    number: int
    closed_at: datetime
    pot: int
    board: list[str]
    winners: str
    winning_hand: str
    standings: list[int]


class Hands(Struct):
    hands: list[HandSummary]
    more: bool


class HandRecord(Struct):
    summary: HandSummary
    events: list[dict[str, Any]]


def list_games(caller: Caller, asked: Page) -> Games:
    """The listed games, newest first."""
    games, more = page_of(Game.objects.filter(listed=True).defer("memory"), asked)
    openings = log.openings(games)
    return Games([_record(game, openings[game.id]) for game in games], more)


def get_game(caller: Caller, asked: Asking, game_id: str) -> GameRecord:
    """One game. Its whole log is at /games/{game_id}/export/jsonl/."""
    return _record(_find(game_id), log.opening(game_id))


def list_hands(caller: Caller, asked: Page, game_id: str) -> Hands:
    """A game's finished hands, in order."""
    hands, more = page_of(_find(game_id).hands.on_record().order_by("number"), asked)
    return Hands([_summary(hand) for hand in hands], more)


def get_hand(caller: Caller, asked: Asking, game_id: str, number: int) -> HandRecord:
    """A finished hand, with the events that the game's audience may see."""
    game = _find(game_id)
    hand = game.hands.on_record().filter(number=number).first()
    if hand is None:
        raise RefusedError(404, "no_such_hand", "This game has no such finished hand.")
    return HandRecord(_summary(hand), msgspec.to_builtins(log.audience(game).filter(log.finished_hand(hand))))


def _find(game_id: str) -> Game:
    if game := Game.objects.filter(id=game_id).first():
        return game
    raise RefusedError(404, "no_such_game", "There is no such game.")


def _record(game: Game, opening: GameOpened) -> GameRecord:
    state = game.status, game.result, game.opened_at, game.closed_at, game.hand_number
    terms = opening.players, opening.structure, opening.commitment, opening.seed_chosen
    return GameRecord(game.id, game.is_room, *state, *terms)


def _summary(hand: Hand) -> HandSummary:
    won = hand.winners, hand.winning_hand, hand.standings
    return HandSummary(hand.number, hand.closed_at, hand.pot, hand.board.split(), *won)


OPERATIONS = [
    Operation("GET", "games", list_games),
    Operation("GET", "games/<slug:game_id>", get_game),
    Operation("GET", "games/<slug:game_id>/hands", list_hands),
    Operation("GET", "games/<slug:game_id>/hands/<int:number>", get_hand),
]
