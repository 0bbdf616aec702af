from datetime import date

from league.minds.mind import Alive
from school.classroom.faculty import faculty
from school.classroom.files import write_files
from school.classroom.lessons import write_lesson
from school.classroom.models import File, Lesson
from school.credentials.nightly import tally_record
from school.notebooks.books import seal_book


def hold_class(day: date, with_models: bool, alive: Alive = lambda: None) -> tuple[Lesson | None, list[File]]:
    """Bring the record and each pro's own book up to date, then write the day's lesson and the files."""
    tally_record()
    members = faculty(with_models)
    for member in members:
        seal_book(member.key)
    return write_lesson(day, members, alive), write_files(members, alive)
