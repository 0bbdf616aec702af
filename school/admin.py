"""Staff approve or reject a patch note, and roll a persona back. Neither can be edited."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from league.accounts.views import signed_in
from league.admin import ReadOnly
from league.personas import versions
from league.personas.models import Persona
from school.chores.models import Chore
from school.patches import approval
from school.patches.diff import cited_decisions, diff
from school.patches.models import PatchNote, State

DECISIONS = {"approve": approval.approve, "reject": approval.reject}


@admin.register(PatchNote)
class PatchNotes(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "state", "added", "game", "proposed_at"]
    list_select_related = ["base", "game"]
    list_filter = ["state"]
    fields = ["state", "model", "base", "became", "decided_by", "decided_at"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "state__exact"

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        note: PatchNote = context["original"]
        context |= {
            "note": note,
            "diff": diff(note.base.text, note.text) if note.text else [],
            "cited": cited_decisions(note),
            "in_force": versions.in_force(note.base),
            "may_decide": note.state == State.WAITING and request.user.has_perm("school.change_patchnote"),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(lambda request, **given: self.decide(request, **given)))
        own = [path(f"<int:note_id>/{word}/", view, {"word": word}, name=f"patchnote-{word}") for word in DECISIONS]
        return [*own, *super().get_urls()]

    def decide(self, request: HttpRequest, note_id: int, word: str) -> HttpResponse:
        if not request.user.has_perm("school.change_patchnote"):
            raise PermissionDenied
        note = DECISIONS[word](get_object_or_404(PatchNote, id=note_id).id, signed_in(request))
        if note.became:
            messages.success(request, f"Approved. It is version {note.became.version}, from {note.name}'s next game.")
        else:
            messages.warning(request, f"{note.get_state_display()}. {note.name}'s persona is as it was.")
        return redirect("admin:school_patchnote_change", note_id)


@admin.register(Persona)
class Personas(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "in_force", "cause", "made_at"]
    list_per_page = 30
    fields = ["pro", "version", "text", "cause", "made_at"]
    actions = ["roll_back"]

    @admin.display(boolean=True)
    def in_force(self, persona: Persona) -> bool:
        return versions.in_force(persona)

    def has_change_persona_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("league.change_persona")

    @admin.action(description="Roll back to the selected version, from the next game", permissions=["change_persona"])
    def roll_back(self, request: HttpRequest, personas: QuerySet[Persona]) -> None:
        if len({persona.pro for persona in personas}) < len(personas):
            messages.error(request, "Select one version for each pro.")
            return
        for persona in personas:
            if new := versions.roll_back(persona):
                messages.success(request, f"{new}: {new.cause.lower()}.")
            else:
                messages.warning(request, f"{persona} needs no rolling back to.")


@admin.register(Chore)
class Chores(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "done_at", "trouble", "not_before"]
