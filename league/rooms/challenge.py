"""A person against the pros. It is a show table, so its audience and its replays are a hand behind."""

from collections.abc import Sequence

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from engine.observation import Observation
from engine.rules.structure import cash
from league.games import table
from league.games.models import Game
from league.minds.kinds import Entrant
from league.rooms import players

PACE = 0.5  # Of the show's: a player has no thoughts to read.
POT_SHARES = {"⅓ pot": 1 / 3, "½ pot": 1 / 2, "¾ pot": 3 / 4, "Pot": 1}
BET_MULTIPLES = {"2.5×": 2.5, "3×": 3, "4×": 4}


def sit_down(owner: User, opponents: Sequence[str], hands: int) -> Game:
    """A person has one such table at a time, so this closes any other."""
    person = Entrant(players.caller("person", owner.username, 0), {}, owner_id=owner.pk)
    entrants = [person, *map(players.house_mind, opponents)]
    with transaction.atomic():
        for other in Game.objects.open().filter(seats__owner=owner, seed_reveal=""):
            table.stop_game(other.id)
        return table.open_game(entrants, cash(hands), hosted=True, pace=PACE * settings.LEAGUE_PACE, listed=False)


def presets(seen: Observation) -> dict[str, int]:
    """The usual sizes that are legal here, as totals for the street."""
    least, most, bet = seen.legal.min_raise_to, seen.legal.max_raise_to, max(chair.wager for chair in seen.table)
    if not least or not most:
        return {}
    if seen.board:
        sizes = {name: bet + share * (seen.pot + seen.legal.to_call) for name, share in POT_SHARES.items()}
    else:
        sizes = {name: times * max(bet, seen.setup.stakes.big_blind) for name, times in BET_MULTIPLES.items()}
    between = {name: round(to) for name, to in sizes.items() if least < round(to) < most}
    return {"Min": least} | between | {"All in": most} if least < most else {"All in": most}
