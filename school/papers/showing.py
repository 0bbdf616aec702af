"""A pack's spot as a page draws it."""

from typing import Any

import msgspec

from engine.frames import frame
from engine.log import events as ev
from engine.log.audience import chair
from league.minds.cast import cast
from league.minds.lineup import entrant_for
from school import words
from school.bench.marks import Mark
from school.bench.models import Said
from school.bench.pack import open_pack
from school.papers.models import Paper, Response
from school.papers.sitting import answer, marked, paper_for
from school.papers.syllabus import syllabus

OWN_COLOUR, RIVAL_COLOUR = "#f2b84b", "#9aa9b2"


def still(index: int) -> dict[str, Any]:
    """The table from the chair that must act. It has no other seat's cards, and no verdict."""
    pack, seen = open_pack().file, syllabus().spots[index].observation
    solved = pack.spots[index]
    hand = next(deal for deal in pack.deals if deal.setup.number == solved.hand).played_to(solved.number)
    players = tuple(
        ev.Player("You", OWN_COLOUR, "person", "person", "")
        if seat == seen.seat
        else ev.Player(words.position(seen, seat).removeprefix("the ").capitalize(), RIVAL_COLOUR, "spark", "book", "")
        for seat in range(len(seen.setup.stacks))
    )
    opening = ev.GameOpened(ev.LOG_VERSION, "", players, hand.structure, "", True)
    table = frame(enumerate([opening, *hand.events], 1), chair(seen.seat))
    table.hand, table.commitment = 0, ""
    return {"frame": msgspec.to_builtins(table), "seen": seen, "story": words.story(seen), "number": index + 1}


def what_the_pros_did(index: int) -> list[tuple[Paper, Mark]]:
    """From their latest Exam on the spot. Failing that, their charts answer: a page never calls a model."""
    sat = Response.objects.filter(spot=index, paper__pack_hash=syllabus().hash, paper__week__isnull=False)
    latest = {one.paper.pro: one for one in sat.select_related("paper").defer("calls_json").order_by("id")}
    answers = []
    for pro in cast():
        if known := latest.get(pro):
            answers.append((known.paper, marked(index, known.said_json)))
        else:
            paper = paper_for(entrant_for(pro, with_model=False), [index], pro)
            answers.append((paper, marked(index, Said.of(answer(paper, index)))))
    return answers
