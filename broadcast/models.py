"""Django looks for models here; they live with their subjects."""

from broadcast.chat.models import Ballot, Poll
from broadcast.overlay.models import Studio
from broadcast.station.models import Line, Station
from broadcast.tape.models import Segment, Video

__all__ = ["Ballot", "Line", "Poll", "Segment", "Station", "Studio", "Video"]
