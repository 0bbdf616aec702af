"""The staff's view of the record. It can start and stop games, and can never edit what happened."""

import json
from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import F, Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from engine.errors import InputError
from engine.log.audience import HOUSE
from engine.tournament.clock import Order
from league.games import clock, log, show, table
from league.layers import nightly
from league.minds.kinds import KINDS
from league.minds.lineup import lineup
from league.models import Event, Game, GradeRequest, Layer, Seat, TokenDay

admin.site.site_header = admin.site.site_title = "Agent Poker League"
admin.site.index_title = "Backstage"
EVENTS_LISTED = 5000


class ReadOnly:
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would otherwise filter on any column, and so spell out a seed a letter at a time.
        return lookup in ("game", "type")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def attempt(request: HttpRequest, action: Callable[..., object], *arguments: Any) -> None:
    try:
        action(*arguments)
    except InputError as error:
        messages.error(request, str(error))


def clock_actions(give: Callable[[str, Order], object]) -> list[Callable[..., None]]:
    """An action for each order that the table clock takes."""

    def action(order: Order, words: str) -> Callable[..., None]:
        def run(_: object, request: HttpRequest, selected: QuerySet[Any]) -> None:
            for one in selected:
                attempt(request, give, one.id, order)

        run.__name__ = f"clock_{order}"
        return admin.action(run, description=f"Clock: {words}", permissions=["run"])

    return [action(order, words) for order, words in clock.ORDERS.items()]


class Seats(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["name", "mind", "label", "decisions", "fallbacks", "last_trouble", "bank_s"]
    readonly_fields = ["last_trouble"]

    def last_trouble(self, seat: Seat) -> str:
        return next(filter(None, reversed(seat.troubles)), "")


@admin.register(Game)
class Games(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "status", "featured", "hand_number", "result", "opened_at"]
    fields = [
        "status",
        "paused",
        "result",
        "opened_at",
        "closed_at",
        "hand_number",
        "featured",
        "encore",
        "sealed",
        "log",
    ]
    readonly_fields = ["status", "log"]
    inlines = [Seats]
    list_per_page = 50
    actions = [*clock_actions(clock.give_order), "stop", "publish"]

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("league.change_game")

    def log(self, game: Game) -> str:
        events = f"{reverse('admin:league_event_changelist')}?game={game.id}"
        return format_html('<a href="{0}">All events</a> · <a href="{0}&type=model_call">Model calls</a>', events)

    @admin.action(description="Stop the selected games", permissions=["run"])
    def stop(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game in games:
            attempt(request, table.stop_game, game.id)

    @admin.action(description="Publish what the selected games' sealed charts held back", permissions=["run"])
    def publish(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game in games:
            table.publish_charts(game.id)

    def get_urls(self) -> list[URLPattern]:
        start = self.admin_site.admin_view(require_POST(lambda request: self.start(request)))
        return [path("start/", start, name="league_game_start"), *super().get_urls()]

    def start(self, request: HttpRequest) -> HttpResponse:
        if not self.has_run_permission(request):
            raise PermissionDenied
        try:
            messages.success(request, f"{show.start_show(lineup())} is on the home page.")
        except InputError as error:
            messages.error(request, str(error))
        return redirect("admin:league_game_changelist")


@admin.register(Event)
class Events(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "hand", "at"]
    fields = ["game", "seq", "hand", "type", "content", "hash", "at"]
    readonly_fields = ["content"]
    sortable_by = ()
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Those that an index answers."""
        return lookup in ("game", "hand") or (lookup, value) == ("type", "model_call")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return ("-game_id", "-seq") if "game" in request.GET else ("-id",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        limit = f"The latest {EVENTS_LISTED:,} at most. For earlier ones, end the address with ?game=ID&hand=NUMBER."
        return super().changelist_view(request, {"subtitle": limit})

    def get_search_results(self, request: HttpRequest, events: QuerySet[Event], _: str) -> tuple[QuerySet[Event], bool]:
        if "game" not in request.GET:
            return events.filter(id__gt=Event.objects.aggregate(n=Max("id", default=0))["n"] - EVENTS_LISTED), False
        beyond = events.values_list("seq", flat=True)[EVENTS_LISTED:].first()
        return events.filter(seq__gt=beyond or 0), False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        """A Room's are left out: staff could be sitting in it, and its policy promises that nobody sees its cards."""
        return Event.objects.filter(seq__lte=F("game__aired_through"), game__seed_reveal="")

    def content(self, row: Event) -> str:
        if row.game.sealed and not log.audience(row.game, HOUSE).sees(row.event):
            return "Withheld until this game's sealed charts are published."
        body = json.loads(row.body)
        if "messages" in body and KINDS[log.opening(row.game_id).players[body["seat"]].mind].outside:
            body["messages"] = "Withheld: a lab's prompt and book are shown only to its owner."
        text = json.dumps(body, indent=2, ensure_ascii=False).replace("\\n", "\n")
        return format_html('<pre style="white-space: pre-wrap">{}</pre>', text)


admin.site.unregister(User)


@admin.register(User)
class Owners(UserAdmin):  # type: ignore[type-arg]
    def get_deleted_objects(self, owners: Any, request: HttpRequest) -> Any:
        """Django would list every seat that stands in the way, and an agent may have had thousands."""
        if seats := Seat.objects.filter(owner__in=owners).count():
            return [], {}, set(), [f"Seats on the record: {seats:,}"]
        return super().get_deleted_objects(owners, request)


@admin.register(GradeRequest)
class Backlog(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["hand", "every_seat", "urgent", "attempts"]
    list_select_related = ["hand"]
    show_full_result_count = False


@admin.register(Layer)
class Layers(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "switched_on", "hands", "bb_per_100", "upper_bound", "judged_at"]
    actions = ["switch_on"]

    def has_switch_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("league.change_layer")

    @admin.action(description="Switch the selected layers back on, from the next game", permissions=["switch"])
    def switch_on(self, request: HttpRequest, layers: QuerySet[Layer]) -> None:
        for layer in layers:
            nightly.switch_on(layer.name)


@admin.register(TokenDay)
class TokenDays(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["day", "tokens"]
