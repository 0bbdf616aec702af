from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from broadcast.overlay.models import Studio
from broadcast.tape.models import Video
from broadcast.tape.screening import screen


@admin.register(Studio)
class StudioAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    fields = ["words", "title", "booth_muted"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:broadcast_studio_change", Studio.objects.get_or_create(id=1)[0].id)

    def save_model(self, request: HttpRequest, obj: Studio, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)  # The director may have cut to another scene meanwhile.
        if "words" in form.changed_data:
            transaction.on_commit(lambda: screen(Video.objects.filter(state="ready")))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Studio | None = None) -> bool:
        return False
