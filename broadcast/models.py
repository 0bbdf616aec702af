"""Django looks for models here; they live with their subjects."""

from broadcast.chat.models import Ballot, Poll
from broadcast.overlay.models import Studio
from broadcast.show.models import Channel, Show
from broadcast.station.models import Line, Station
from broadcast.tape.models import Segment, Video

__all__ = ["Ballot", "Channel", "Line", "Poll", "Segment", "Show", "Station", "Studio", "Video"]
