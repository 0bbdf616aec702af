"""Django looks for models here; they live with their subjects."""

from broadcast.chat.models import Ballot, Poll
from broadcast.overlay.models import Studio
from broadcast.show.models import Channel, Show
from broadcast.station.models import Line, Rerun, Station
from broadcast.tape.models import Segment, Video
from broadcast.uploads.models import Upload, YouTubeAccount

__all__ = [
    "Ballot",
    "Channel",
    "Line",
    "Poll",
    "Rerun",
    "Segment",
    "Show",
    "Station",
    "Studio",
    "Upload",
    "Video",
    "YouTubeAccount",
]
