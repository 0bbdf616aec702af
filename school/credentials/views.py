from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from engine.cards import HANDS
from school.credentials.models import Line, Night
from school.credentials.standing import FIGURES, LEAST_SAMPLE, control_line, credential, standings
from school.plots import Axis

LEAKS = 12


def credentials_page(request: HttpRequest) -> HttpResponse:
    name = request.GET["by"] if request.GET.get("by") in FIGURES else next(iter(FIGURES))
    winnings = FIGURES[name][2]
    listed = [(line, mind, mind.figures[name]) for line, mind in standings() if mind.figures[name].sample]
    listed.sort(key=lambda one: (one[2].value or 0) * (-1 if winnings else 1))
    sound = [one for one in listed if one[2].sample >= LEAST_SAMPLE]
    axis = Axis(figure for _, _, figure in sound)
    context = {
        "by": name,
        "tabs": {key: title for key, (title, *_) in FIGURES.items()},
        "unit": "bb/100" if winnings else "bb",
        "counted": "hands" if winnings else "decisions",
        "axis": axis,
        "rows": [(line, mind.against_control.get(name), axis.place(figure)) for line, mind, figure in sound],
        "newcomers": [(line, figure) for line, _, figure in listed if figure.sample < LEAST_SAMPLE],
        "night": Night.objects.first(),
    }
    return render(request, "school/credentials/list.html", context)


def profile(request: HttpRequest, line_id: str) -> HttpResponse:
    line = get_object_or_404(Line, id=line_id)
    mind = credential(line, control_line())
    with_ranges = {key.rpartition(":")[0] for key in line.ranges}
    preflop = sorted((one for one in mind.situations if one.name in with_ranges), key=lambda one: -one.decisions)
    shown = next((one for one in preflop if one.name == request.GET.get("spot")), preflop[0] if preflop else None)
    leaks = [one for one in mind.situations if one.total_bb > 0][:LEAKS]
    context = {
        "line": line,
        "mind": mind,
        "figures": [
            (title, "bb/100" if winnings else "bb", mind.figures[name], mind.against_control.get(name))
            for name, (title, _, winnings) in FIGURES.items()
        ],
        "leaks": leaks,
        "preflop": sorted(preflop, key=lambda one: one.name),
        "shown": shown,
        "grids": _grids(line, shown.name) if shown else {},
        "other_lines": Line.objects.filter(name=line.name).exclude(id=line.id).only("label", "since", "prompt_version"),
    }
    return render(request, "school/credentials/profile.html", context)


def _grids(line: Line, situation: str) -> dict[str, list[dict[str, Any]]]:
    def cell(hand: int, start: int) -> dict[str, Any]:
        counts = line.ranges.get(f"{situation}:{hand}", [0] * 6)
        times = round(sum(counts[:3]))
        _, call, raises = (round(100 * count / max(1, times)) for count in counts[start : start + 3])
        return {"hand": HANDS[hand], "times": times, "call": call, "raise": raises}

    return {
        title: [cell(hand, start) for hand in range(len(HANDS))]
        for title, start in ((line.name, 0), ("The Book, in the same spots", 3))
    }
