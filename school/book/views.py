from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from engine.cards import HAND_OF_COMBO
from engine.errors import InputError
from school import walk
from solver.grid import Grid, labels
from solver.preflop.formats import BIG_BLIND
from solver.preflop.tables import shipped, table_for


def browse(request: HttpRequest) -> HttpResponse:
    """Shipped tables only: a public page never starts a solve."""
    formats = {format.name: format for format in shipped()}
    format = formats.get(f"{request.GET.get('seats', '6')}max-{request.GET.get('game', '100bb-cash')}")
    if format is None:
        raise Http404
    table = table_for(format)
    try:
        line = walk.read_line(request.GET.get("line", ""))
        pages = [table.page(line[:depth]) for depth in range(len(line) + 1)]
    except InputError:
        raise Http404 from None
    worded = [labels(page.actions, BIG_BLIND, opened=True) for page in pages]
    page = pages[-1]
    context = {
        "table": table,
        "seats": sorted({other.players for other in formats.values()}),
        "games": [
            (other.name.partition("-")[2], str(other).partition(", ")[2], other == format)
            for other in formats.values()
            if other.players == format.players
        ],
        "steps": [
            walk.step(one.position, line, depth, worded[depth], one.continues) for depth, one in enumerate(pages)
        ],
        "actor": page.position,
        **walk.drawn(
            Grid(page.actions, page.reach, page.frequencies, page.evs),
            worded[-1],
            (page.frequencies * page.reach)[:, HAND_OF_COMBO],
        ),
    }
    return render(request, "school/book.html", context)
