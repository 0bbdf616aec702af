"""Django looks for models here; they live with their subjects."""

from league.games.models import Event, Game, Hand, Seat
from league.grading.models import Grade, GradeRequest
from league.layers.models import Credit, Layer
from league.minds.model.tokens import TokenDay

__all__ = ["Credit", "Event", "Game", "Grade", "GradeRequest", "Hand", "Layer", "Seat", "TokenDay"]
