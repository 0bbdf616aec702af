"""Notes are earned by mistakes. Each is worded from the seat's own observation and the verdict made from it."""

from heapq import nlargest

from engine.grades import mix_of
from engine.log.events import Verdict
from engine.observation import Observation
from engine.rules.betting import Action
from league.games.models import Game
from school import words
from school.notebooks.fingerprint import fingerprint
from school.notebooks.models import Note
from school.papers.models import Paper
from school.papers.sitting import marks_of
from school.papers.syllabus import syllabus
from school.played import played_in

WORST_HANDS, LEAST_LOSS_BB = 10, 0.1


def study(pro: str, game: Game) -> int:
    """Note the pro's costliest decisions of a game. Returns how many notes are new."""
    open_to_it = (one for one in played_in(game, pro) if one.loss_bb and syllabus().may_teach(one.seen))
    return sum(
        _write(
            pro, f"game {game.id} {one.hand}.{one.turn.number}", one.seen, one.turn.acted.action, verdict, one.loss_bb
        )
        for one in nlargest(WORST_HANDS, open_to_it, key=lambda one: one.loss_bb)
        if (verdict := one.turn.verdict)
    )


def learn_from(paper: Paper) -> int:
    """Note each wrong answer of an Exam."""
    return sum(
        _write(
            paper.pro,
            f"exam {paper.pack_hash[:12]} {index}",
            mark.spot.observation,
            mark.said.action,
            mark.spot.verdict,
            mark.loss,
        )
        for index, mark in marks_of(paper).items()
        if not mark.fell_back and not mark.is_right(mark.said.action)
    )


def _write(pro: str, source: str, seen: Observation, action: Action, verdict: Verdict, loss_bb: float) -> bool:
    if loss_bb < LEAST_LOSS_BB or not syllabus().may_teach(seen):
        return False
    text = (
        f"With {words.holding(seen)}, {words.price(seen)}, you chose to {words.move(action, seen)} and gave up "
        f"{loss_bb:.1f} bb. The Book would {words.mixed(mix_of(verdict.lines), seen)}."
    )
    if Note.objects.filter(pro=pro, fingerprint=(spot := fingerprint(seen)), text=text).exists():
        return False
    return Note.objects.get_or_create({"text": text, "loss_bb": loss_bb}, pro=pro, fingerprint=spot, source=source)[1]
