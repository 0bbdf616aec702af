"""Django looks for models here; they live with their subjects."""

from school.study.models import Study

__all__ = ["Study"]
