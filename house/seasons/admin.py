"""Staff run a season from here. Like the public, they see here only what has aired."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from house.models import Season, Tournament
from house.seasons import running
from house.tournaments import running as events
from house.tournaments.opening import for_the_site
from league.admin import ReadOnly, attempt, clock_actions


class Start(forms.Form):
    charts_only = forms.BooleanField(required=False, label="The pros play their charts")
    delay_s = forms.IntegerField(min_value=0, max_value=3600, required=False, label="The rail's delay, in seconds")
    airs_at = forms.DateTimeField(
        required=False, label="The final, not before (UTC)", widget=forms.DateTimeInput({"type": "datetime-local"})
    )

    def clean_airs_at(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["airs_at"]
        if when and when <= timezone.now():
            raise forms.ValidationError(f"That is past. It is now {timezone.now():%Y-%m-%d %H:%M} UTC.")
        return when


class Run(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"house.change_{self.opts.model_name}")


@admin.register(Season)
class Seasons(Run):
    list_display = ["__str__", "stage", "airs_at", "game", "champion"]
    list_select_related = ["game", "champion"]
    fields = [
        "stage",
        "entrants",
        "charts_only",
        "hosted",
        "prize",
        "commitment",
        "seal",
        "airs_at",
        "game",
        "champion",
    ]
    readonly_fields = ["stage"]
    actions = ["air", "serve", "call_off"]

    @admin.action(description="Air the final as soon as it is set", permissions=["run"])
    def air(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        for season in seasons:
            attempt(request, running.schedule_final, season.number, timezone.now())

    @admin.action(description="Carry on here with a season begun in a terminal", permissions=["run"])
    def serve(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        for season in seasons.filter(is_open=True, hosted=False):
            running.hand_to_the_site(season.number, for_the_site())

    @admin.action(description="Call off, with no champion", permissions=["run"])
    def call_off(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        for season in seasons:
            attempt(request, running.call_off, season.number)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        form = None if running.current() else Start(initial={"delay_s": round(for_the_site().delay_s)})
        return super().changelist_view(request, {"start": form})

    def get_urls(self) -> list[URLPattern]:
        start = self.admin_site.admin_view(require_POST(lambda request: self.start(request)))
        return [path("start/", start, name="house_season_start"), *super().get_urls()]

    def start(self, request: HttpRequest) -> HttpResponse:
        if not self.has_run_permission(request):
            raise PermissionDenied
        if (form := Start(request.POST)).is_valid():
            asked = form.cleaned_data
            terms = for_the_site(asked["delay_s"]), asked["charts_only"], running.ENTRANTS, asked["airs_at"]
            attempt(request, running.open_season, *terms)
        for name, errors in form.errors.items():
            messages.error(request, f"{form[name].label}: {errors[0]}")
        return redirect("admin:house_season_changelist")


@admin.register(Tournament)
class Tournaments(Run):
    list_display = ["name", "id", "clock_state", "aired_rounds", "closed_at"]
    list_per_page = 30
    fields = ["name", "clock_state", "commitment", "delay_s", "aired_rounds", "aired_hands", "closed_at", "called_off"]
    readonly_fields = ["clock_state"]
    ordering = ["-opened_at"]
    actions = [*clock_actions(events.give_order), "publish"]

    def clock_state(self, tournament: Tournament) -> str:
        return "" if tournament.closed_at else tournament.clock.reading(timezone.now().timestamp()).state

    @admin.action(description="Publish what the Engine's sealed tuning held back", permissions=["run"])
    def publish(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            attempt(request, events.publish_tuning, tournament.id)
