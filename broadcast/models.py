"""Django looks for models here; they live with their subjects."""

from broadcast.station.models import Line, Station
from broadcast.tape.models import Segment, Video

__all__ = ["Line", "Segment", "Station", "Video"]
