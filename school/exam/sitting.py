from datetime import date

from league.minds.cast import cast
from league.minds.lineup import entrant_for
from league.minds.mind import Alive
from school.notebooks.notes import learn_from
from school.papers.models import Paper
from school.papers.sitting import open_paper, sit
from school.papers.syllabus import syllabus
from school.rounds import for_each_pro


def sit_exam(week: date, with_models: bool, only: str = "", alive: Alive = lambda: None) -> list[Paper]:
    """With closed books: no note is recalled. A model's wrong answers then go into its notebook."""
    questions, sat = syllabus().exam(week), {paper.pro: paper for paper in papers_of(week)}

    def examine(pro: str) -> None:
        entrant, last = entrant_for(pro, with_models), sat.get(pro)
        # A pro sits once a week, unless its model is new to the week. A patch does not buy a second try.
        resits = entrant.player.mind == "model" and last and last.recipe.get("model") != entrant.recipe["model"]
        if only in ("", pro) and (not last or resits):
            sit([last := open_paper(entrant, questions, pro, week)], alive)
        if last and last.mind == "model":
            learn_from(last)

    for_each_pro(cast(), examine)
    return papers_of(week)


def papers_of(week: date) -> list[Paper]:
    """Each pro's latest finished one, in the cast's order."""
    finished = Paper.objects.filter(week=week, pack_hash=syllabus().hash).exclude(finished_at=None)
    latest = {paper.pro: paper for paper in finished.order_by("finished_at")}
    return [latest[pro] for pro in cast() if pro in latest]
