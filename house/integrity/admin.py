"""Staff register detectors, start evaluations and release the corpus. They see no label or actor."""

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from engine.errors import InputError
from house.integrity import evaluating, imports, windows
from house.integrity.models import Detector, Evaluation, Import, Window
from house.integrity.moves import Use
from league.admin import ReadOnly, attempt


class DetectorForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_url(self) -> str:
        try:
            return evaluating.detector_url(self.cleaned_data["url"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


@admin.register(Detector)
class Detectors(admin.ModelAdmin):  # type: ignore[type-arg]
    form = DetectorForm
    list_display = ["name", "id", "url", "active", "registered_at"]

    def get_urls(self) -> list[URLPattern]:
        start = self.admin_site.admin_view(require_POST(lambda request: self.start(request)))
        return [path("start/", start, name="house_detector_start"), *super().get_urls()]

    def start(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        attempt(request, _release if "corpus" in request.POST else _evaluate, request)
        return redirect("admin:house_detector_changelist")


def _evaluate(request: HttpRequest) -> None:
    evaluating.entrants()
    evaluation = evaluating.open_evaluation(_built("live"))
    messages.success(request, f"{evaluation} has begun. Its ranking will be at {evaluation.get_absolute_url()}")


def _release(request: HttpRequest) -> None:
    corpus = _built("corpus")
    messages.success(request, f"{corpus} is released, with {corpus.size:,} items, as {corpus.status}.")


def _built(use: Use) -> Window:
    built = windows.build(use)
    if built.window is None:
        raise InputError(built.refusal)
    return built.window


@admin.register(Window)
class Windows(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "use", "size", "built_at", "erased_at"]
    fields = ["name", "use", "size", "built_at", "erased_at", "dataset_hash", "gates", "credits"]


@admin.register(Evaluation)
class Evaluations(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "window", "opened_at", "closed_at", "winner", "prize", "void"]
    list_select_related = ["window", "winner"]


@admin.register(Import)
class Imports(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "credit", "consent", "hands", "imported_at"]
    fields = ["credit", "consent", "hands", "imported_at"]
    actions = ["forget"]

    def has_forget_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("house.delete_import")

    @admin.action(description="Forget, and erase every window and corpus that used it", permissions=["forget"])
    def forget(self, request: HttpRequest, selected: QuerySet[Import]) -> None:
        for one in selected:
            attempt(request, imports.forget, one.id)
