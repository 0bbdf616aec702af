from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.games import log
from school.matches.duplicate import LEAST_DEALS
from school.matches.models import Match, Outcome
from school.plots import Axis
from solver.intervals import Figure


def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.select_related("first", "second"), id=match_id)
    drawn = _drawn(match.outcome) if match.outcome and match.outcome.hands else {}
    context = {"match": match, "outcome": match.outcome, "seed_chosen": log.opening(match.first_id).seed_chosen}
    return render(request, "school/match.html", context | drawn)


def _drawn(outcome: Outcome) -> dict[str, object]:
    estimates = outcome.estimates.items()
    figures = {title: Figure(won.bb_per_100, outcome.hands, *(won.ci or ())) for title, won in estimates}
    # The first few deals have intervals so wide that they would flatten the rest.
    curve = [(0, 0.0, 0.0, 0.0), *(point for point in outcome.curve if 20 * point[0] >= outcome.hands)]
    raw, adjusted = [(hands, won) for hands, won, _, _ in curve], [(hands, won) for hands, _, won, _ in curve]
    band = [(hands, won + margin) for hands, _, won, margin in curve]
    band += [(hands, won - margin) for hands, _, won, margin in reversed(curve)]
    axis, height = Axis(figures.values()), Axis(Figure(won, 0) for _, won in [*raw, *band])

    def points(line: list[tuple[int, float]]) -> str:
        return " ".join(
            f"{1000 * hands / outcome.hands:.0f},{300 - 3 * height.position(won):.1f}" for hands, won in line
        )

    return {
        "axis": axis,
        "rows": [(title, axis.place(figure)) for title, figure in figures.items()],
        "graph": {
            "raw": points(raw),
            "adjusted": points(adjusted),
            "band": points(band),
            "even": 300 - 3 * height.zero,
        },
        "least_hands": 2 * LEAST_DEALS,
        "lowest": height.ticks[0][0],
        "highest": height.ticks[-1][0],
    }
