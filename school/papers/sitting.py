"""Sit a paper. Each answer is stored as it arrives, and is marked as the Bench marks it."""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import msgspec
from django.utils import timezone

from engine.charts.play import pick
from engine.grades import mix_of
from engine.log import events as ev
from league.minds.kinds import KINDS, Entrant
from league.minds.lineup import asked
from league.minds.mind import Alive, Decision, Turn
from league.minds.model.style import table_style
from league.minds.model.trace import ModelCall
from league.minds.outage import PatientMind
from school.bench.marks import Mark
from school.bench.models import Answer, Said
from school.bench.runs import Terms, hashed
from school.papers.models import Paper, Response
from school.papers.syllabus import syllabus
from solver.layers.decide import decide


def paper_for(entrant: Entrant, spots: Sequence[int], pro: str = "", week: date | None = None) -> Paper:
    """Not yet saved. A model is asked as at a table, but at the Bench's temperature, so that chance moves it less."""
    entrant = asked(_without_a_solve(entrant), table_style(), Terms().sampling)
    fields = msgspec.structs.asdict(entrant.player) | {"recipe": entrant.recipe, "pro": pro}
    fields |= {"pack_hash": syllabus().hash, "spots": list(spots)}
    return Paper(**fields, week=week, key=hashed([fields, str(week)]))


def open_paper(entrant: Entrant, spots: Sequence[int], pro: str = "", week: date | None = None) -> Paper:
    """The same paper is resumed, if it was left unfinished."""
    paper = paper_for(entrant, spots, pro, week)
    if unfinished := Paper.objects.filter(key=paper.key, finished_at=None).last():
        return unfinished
    paper.save()
    return paper


def sit(papers: Sequence[Paper], alive: Alive = lambda: None) -> None:
    """Papers meet each spot back to back, so a model that drifts drifts for all. An outage raises CannotPlayError."""
    answered = set(Response.objects.filter(paper__in=papers).values_list("paper", "spot"))
    for index in papers[0].spots:
        for paper in papers:
            if (paper.id, index) not in answered:
                made = answer(paper, index, alive)
                said, calls = (_json(part) for part in (Said.of(made), ev.each(made.traces, ModelCall)))
                response = Response(paper=paper, spot=index, said_json=said, calls_json=calls)
                Response.objects.bulk_create([response], ignore_conflicts=True)
    for paper in papers:
        paper.finished_at = paper.finished_at or timezone.now()
        paper.save(update_fields=["finished_at"])


def answer(paper: Paper, index: int, alive: Alive = lambda: None) -> Decision:
    def thinking(_draft: str) -> None:
        alive()

    spot, seed = syllabus().spots[index], f"{paper.pack_hash}:{index}"
    if paper.mind == "book":
        mix = mix_of(spot.verdict.lines)
        return Decision(pick(mix, seed), "", "solver", mix=mix)
    if paper.mind == "engine":
        receipt, mix = decide(spot.observation, spot.verdict, seed, paper.recipe["layers"])
        return Decision(receipt.action, receipt.reason, "solver", mix=mix)
    if KINDS[paper.mind].spends:
        alive()
    turn = Turn(spot.observation.seat, seed, time.monotonic() + Terms().timeout_s, thinking)
    return PatientMind(KINDS[paper.mind].build(paper.recipe)).decide(spot.observation, turn)


def marks_of(paper: Paper) -> dict[int, Mark]:
    """By spot, in the paper's order."""
    said = dict(paper.responses.values_list("spot", "said_json"))
    return {index: marked(index, said[index]) for index in paper.spots if index in said}


def marked(index: int, said: Said | str) -> Mark:
    said_json = said if isinstance(said, str) else _json(said)
    return Mark(Answer(spot=index, sample=0, said_json=said_json), syllabus().spots[index])


def _without_a_solve(entrant: Entrant) -> Entrant:
    """The Engine takes the pack's own solves. It goes without its tuning, which its answers would give away."""
    if entrant.player.mind not in ("engine", "voiced"):
        return entrant
    player = msgspec.structs.replace(entrant.player, mind="engine", label="The Engine, given the Book's solves")
    return replace(entrant, player=player, recipe={"layers": entrant.recipe["layers"]})


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
