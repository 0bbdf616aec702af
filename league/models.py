"""Django looks for models here; they live with their subjects."""

from league.games.models import Event, Game, Hand, Seat
from league.minds.model.tokens import TokenDay

__all__ = ["Event", "Game", "Hand", "Seat", "TokenDay"]
