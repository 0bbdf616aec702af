from engine.log import events as ev
from engine.rules.structure import cash
from league.games import log
from league.games.table import open_game
from league.games.turns import take_turn
from league.minds.lineup import entrant_for


def seat(*minds, hands=1, seed="test", **options):
    return open_game([entrant_for(mind) for mind in minds], cash(hands), seed, **options)


def step(game, times=1):
    for _ in range(times):
        game = take_turn(game.id, game.version)
    return game


def finish(game):
    while not game.closed_at:
        game = step(game)
    return game


def logged(game, event_type=ev.Event):
    return ev.each((row.event for row in game.events.order_by("seq")), event_type)


def actor(game):
    return ev.each(log.current_hand(game), ev.ToAct)[-1].seat
