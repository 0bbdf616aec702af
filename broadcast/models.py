"""Django looks for models here; they live with their subjects."""

from broadcast.station.models import Line, Station

__all__ = ["Line", "Station"]
