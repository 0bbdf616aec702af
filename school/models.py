"""Django looks for models here; they live with their subjects."""

from school.bench.models import Answer, Run
from school.credentials.models import Line, Night, Sheet
from school.matches.models import Match
from school.study.models import Study

__all__ = ["Answer", "Line", "Match", "Night", "Run", "Sheet", "Study"]
