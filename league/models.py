"""Django looks for models here; they live with their subjects."""

from league.accounts.models import Profile, Token
from league.games.models import Event, Game, Hand, Seat
from league.grading.models import Grade, GradeRequest, Scorecard
from league.layers.models import Credit, Layer
from league.minds.model.tokens import TokenDay
from league.personas.models import Persona
from league.rooms.models import FirstAnswer, Place, Room

__all__ = [
    "Credit",
    "Event",
    "FirstAnswer",
    "Game",
    "Grade",
    "GradeRequest",
    "Hand",
    "Layer",
    "Persona",
    "Place",
    "Profile",
    "Room",
    "Scorecard",
    "Seat",
    "Token",
    "TokenDay",
]
