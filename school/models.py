"""Django looks for models here; they live with their subjects."""

from school.bench.models import Answer, Run
from school.chores.models import Chore
from school.classroom.models import File, Lesson
from school.credentials.models import Line, Night, Sheet
from school.matches.models import Match
from school.notebooks.models import Note, OwnBook
from school.papers.models import Paper, Response
from school.patches.models import PatchNote
from school.study.models import Study
from school.trainer.models import Attempt

__all__ = [
    "Answer",
    "Attempt",
    "Chore",
    "File",
    "Lesson",
    "Line",
    "Match",
    "Night",
    "Note",
    "OwnBook",
    "Paper",
    "PatchNote",
    "Response",
    "Run",
    "Sheet",
    "Study",
]
