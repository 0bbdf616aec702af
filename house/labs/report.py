"""A lab's month: how it played, and what that cost."""

from datetime import UTC, datetime

from django.db.models import Count, OuterRef, Q, Subquery, Sum
from msgspec import Struct

from engine.log import events as ev
from house.labs import seat
from house.labs.models import Lab
from league.games.models import Event, Hand, Seat
from league.grading.models import OVERALL, Scorecard
from league.grading.tally import Score, Tally


class Play(Struct):
    """Of the games that opened in the month and have closed. `grades` is null until one of its decisions is graded."""

    games: int
    wins: int
    hands: int
    net_chips: int
    decisions: int
    fallbacks: int
    grades: Tally | None


class Spending(Struct):
    """The sums leave out `uncounted` answers, which had no token counts, and `unpriced` ones, which had no cost."""

    purpose: str
    requests: int
    failures: int
    prompt_tokens: int
    completion_tokens: int
    uncounted: int
    cost_usd: float | None
    unpriced: int


class MonthlyReport(Struct):
    month: str
    play: Play
    spending: list[Spending]


def monthly_report(lab: Lab, year: int, month: int) -> MonthlyReport:
    start, end = datetime(year, month, 1, tzinfo=UTC), datetime(year + month // 12, month % 12 + 1, 1, tzinfo=UTC)
    spent = lab.traces.filter(at__gte=start, at__lt=end).values("purpose").order_by("purpose")
    sums = spent.annotate(
        requests=Count("id"),
        failures=Count("id", filter=Q(failed=True)),
        sent=Sum("prompt_tokens", default=0),
        received=Sum("completion_tokens", default=0),
        uncounted=Count("id", filter=Q(failed=False, prompt_tokens=None)),
        cost=Sum("cost_usd"),
        unpriced=Count("id", filter=Q(failed=False, cost_usd=None)),
    )
    spending = [Spending(*row) for row in sums.values_list("purpose", *sums.query.annotations)]
    return MonthlyReport(f"{year}-{month:02}", _play(lab, start, end), spending)


def _play(lab: Lab, start: datetime, end: datetime) -> Play:
    seats = Seat.objects.filter(mind="lab", label=seat.entrant(lab).player.label, game__closed_at__isnull=False)
    last = Hand.objects.aired().filter(game=OuterRef("game")).order_by("-number")
    seats = seats.filter(game__opened_at__gte=start, game__opened_at__lt=end).select_related("game__scorecard")
    seats = seats.annotate(hands=Subquery(last.values("number")[:1]), nets=Subquery(last.values("standings")[:1]))
    knockouts = Event.objects.filter(game__in=seats.values("game"), type=ev.Eliminated.tag())
    out_in = {(row.game_id, out.seat): row.hand for row in knockouts for out in ev.each([row.event], ev.Eliminated)}
    play, score = Play(0, 0, 0, 0, 0, 0, None), Score()
    for own in seats:
        hands, nets = vars(own)["hands"] or 0, vars(own)["nets"] or []
        play.games += 1
        play.wins += bool(nets) and all(((own.game_id, at) in out_in) != (at == own.number) for at in range(len(nets)))
        play.hands += out_in.get((own.game_id, own.number), hands)
        play.net_chips += nets[own.number] if nets else 0
        play.decisions += own.decisions
        play.fallbacks += own.fallbacks
        score += getattr(own.game, "scorecard", Scorecard()).scores.get(own.number, {}).get(OVERALL, Score())
    play.grades = score.tally(lab.name) if score.decisions else None
    return play
