"""Django looks for models here; they live with their subjects."""

from house.challengers.models import Challenger
from house.desk.models import Choice, Deal
from house.floor.models import Floor, Room, Sitting
from house.labs.models import Lab, Trace
from house.ledger.models import Account, Entry, Head
from house.pit.models import PitAnswer, PitRun
from house.residents.models import Resident

__all__ = [
    "Account",
    "Challenger",
    "Choice",
    "Deal",
    "Entry",
    "Floor",
    "Head",
    "Lab",
    "PitAnswer",
    "PitRun",
    "Resident",
    "Room",
    "Sitting",
    "Trace",
]
