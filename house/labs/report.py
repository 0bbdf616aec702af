"""A lab's month: how it played, and what that cost."""

from datetime import UTC, datetime

from django.db.models import Count, Q, Sum
from msgspec import Struct

from house.labs import seat
from house.labs.models import Lab
from league.games import log
from league.games.models import Hand, Seat
from league.grading.models import Grade
from league.grading.tally import Mark, Tally, tally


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
    play, marks = Play(0, 0, 0, 0, 0, 0, None), []
    for own in seats.filter(game__opened_at__gte=start, game__opened_at__lt=end).select_related("game"):
        hands = Hand.objects.aired().filter(game=own.game)
        standings = list(hands.order_by("number").values_list("standings", flat=True))
        nets = [0, *(standing[own.number] for standing in standings)]
        stack = log.opening(own.game_id).structure.stack
        play.games += 1
        play.wins += nets[-1] == stack * (len(standings[0]) - 1) if standings else 0
        play.hands += sum(net > -stack for net in nets[:-1])
        play.net_chips += nets[-1]
        play.decisions += own.decisions
        play.fallbacks += own.fallbacks
        graded = Grade.objects.filter(hand__in=hands, seat=own.number).values_list("hand", "name", "basis", "loss_bb")
        marks += [Mark(lab.name, str(hand), name, basis, loss) for hand, name, basis, loss in graded]
    play.grades = next(iter(tally(marks)), None)
    return play
