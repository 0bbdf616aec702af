"""How each seat is bearing up."""

from typing import Literal, NamedTuple

from django.conf import settings

from house.tournaments.models import Tournament
from league.games.models import Game, Seat
from league.games.turns import ALARM_IN_A_ROW

LOW_BANK = 0.2


class Health(NamedTuple):
    seat: Seat
    state: Literal["well", "shaky", "down"]
    says: str


def health_of(playing: Game | Tournament) -> list[Health]:
    if isinstance(playing, Game):
        return [_health(seat) for seat in playing.seats.defer("recipe")]
    # A tournament's charts cannot fail. Each other mind is shown as it was at its latest table.
    seats = Seat.objects.filter(game__table__tournament=playing).exclude(mind="chart").defer("recipe").order_by("id")
    return [_health(seat) for _, seat in sorted({seat.name: seat for seat in seats}.items())]


def _health(seat: Seat) -> Health:
    troubles = [trouble for trouble in seat.troubles if trouble]
    if seat.missed >= ALARM_IN_A_ROW:
        return Health(seat, "down", f"{seat.missed} in a row on instinct: {troubles[-1]}")
    if troubles:
        return Health(seat, "shaky", f"{len(troubles)} of the last {len(seat.troubles)} on instinct: {troubles[-1]}")
    if seat.bank_s < LOW_BANK * settings.LEAGUE_BANK_S:
        return Health(seat, "shaky", f"{seat.bank_s:.0f} s left in its time bank")
    return Health(seat, "well", f"{seat.fallbacks} on instinct, none lately" if seat.fallbacks else "No missed turn")
