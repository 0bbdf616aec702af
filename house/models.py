"""Django looks for models here; they live with their subjects."""

from house.challengers.models import Challenger
from house.desk.models import Choice, Deal
from house.floor.models import Floor, Room, Sitting
from house.integrity.models import Answer, Consent, Detector, Evaluation, Finding, Import, Look, Window
from house.labs.models import Lab, Trace
from house.ledger.models import Account, Entry, Head
from house.pit.models import PitAnswer, PitRun
from house.residents.models import Resident
from house.seasons.models import Season, Vault
from house.tournaments.models import Contestant, Round, Table, Tournament

__all__ = [
    "Account",
    "Answer",
    "Challenger",
    "Choice",
    "Consent",
    "Contestant",
    "Deal",
    "Detector",
    "Entry",
    "Evaluation",
    "Finding",
    "Floor",
    "Head",
    "Import",
    "Lab",
    "Look",
    "PitAnswer",
    "PitRun",
    "Resident",
    "Room",
    "Round",
    "Season",
    "Sitting",
    "Table",
    "Tournament",
    "Trace",
    "Vault",
    "Window",
]
