"""A tournament's own page, its hands and its downloads."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from broadcast.query import paged, whole_number
from broadcast.record.views import FORMAT_NAMES, attachment
from broadcast.replay.taped import taped_hands, taped_replay
from broadcast.replay.views import deck_page
from broadcast.seasons.field import field_of
from broadcast.seasons.stacks import stacks_over_time
from engine.errors import InputError
from engine.log import events as ev
from engine.tapes.search import hands_of
from house.models import Contestant, Tournament
from house.tournaments.exports import export, export_named
from house.tournaments.record import Record, paced
from league.games.exports import SUFFIXES

PLACES = 100


def listing(request: HttpRequest) -> HttpResponse:
    found = Tournament.objects.defer("tape", "saved", "clock_changes").order_by("-opened_at")
    context = paged(request, "tournaments", found)
    winners = Contestant.objects.filter(tournament__in=context["tournaments"], place=1).defer("recipe")
    won_by = {winner.tournament_id: winner for winner in winners}
    context["tournaments"] = [(one, won_by.get(one.id)) for one in context["tournaments"]]
    return render(request, "broadcast/seasons/events.html", context)


def event_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """`entrant` in the query, counted from 1, keeps to one player's hands."""
    tournament = get_object_or_404(Tournament, id=tournament_id)
    record = Record(tournament)
    field = field_of(tournament, record.field)
    entrant, numbers = (whole_number(request, "entrant") or 0) - 1, list(range(tournament.aired_hands, 0, -1))
    followed = record.field[entrant] if 0 <= entrant < len(record.field) else None
    if followed and numbers:
        numbers = [number for number in reversed(hands_of(record.tape, entrant)) if number <= tournament.aired_hands]
    context = {
        "tournament": tournament,
        "field": field,
        "places": Paginator(field.everyone, PLACES).get_page(whole_number(request, "places")),
        "stacks": stacks_over_time(tournament, field),
        "pool": sum(tournament.ladder),
        "seed": record.seed,
        "fingerprint": record.fingerprint,
        "formats": {name: title for name, title in FORMAT_NAMES.items() if record.seed or name != "jsonl"},
        "followed": followed,
        **taped_hands(request, numbers, record.taped),
    }
    return render(request, "broadcast/seasons/event.html", context)


def replay(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    record = _record(tournament_id, number)
    dealt = record.hand(number)
    about = {
        "source": record.tournament,
        "number": number,
        "last": record.tournament.aired_hands,
        "table": dealt.table + 1,
        "on_stage": True,
        "has_seed": bool(ev.each(dealt.events, ev.SeedRevealed)),
        # Until then that table's own pages are ahead of the rail.
        "at_the_table": record.played_in_turns(number) if record.tournament.finished else None,
    }
    return taped_replay(request, dealt, paced, about)


def deck_check(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    record = _record(tournament_id, number)
    opening, events, _ = record.hand(number, chances=False)
    if not ev.each(events, ev.SeedRevealed):
        raise Http404
    return deck_page(request, str(record.tournament), opening.structure, events)


def download(request: HttpRequest, tournament_id: str, format: str) -> HttpResponseBase:
    tournament = get_object_or_404(Tournament, id=tournament_id)
    if format not in SUFFIXES:
        raise Http404
    try:
        return attachment(export(tournament, format), f"{tournament.id}.{SUFFIXES[format]}")
    except InputError:
        raise Http404 from None


def download_final(request: HttpRequest, number: int) -> HttpResponseBase:
    try:
        pieces = export_named(f"final-{number}", "jsonl")
    except InputError:
        pieces = None
    if pieces is None:
        raise Http404
    return attachment(pieces, f"final-{number}.jsonl")


def _record(tournament_id: str, number: int) -> Record:
    if not number:
        raise Http404
    return Record(get_object_or_404(Tournament, id=tournament_id, aired_hands__gte=number))
