"""The patch history. It shows each approved change and never a whole persona, which is its author's own."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.minds.cast import cast
from league.personas.models import Persona
from school.classroom.models import File
from school.notebooks.models import Note, OwnBook
from school.patches.models import PatchNote

PAGE, NOTES_SHOWN = 20, 8
NOTES = PatchNote.objects.select_related("base", "became", "game").defer("calls_json")


def history(request: HttpRequest) -> HttpResponse:
    pros = cast()
    page = Paginator(NOTES.filter(pro__in=pros), PAGE).get_page(request.GET.get("page"))
    context = {
        "pros": pros,
        "notes": [(note, pros[note.pro]) for note in page],
        "page": page,
    }
    return render(request, "school/patches/history.html", context)


def pupil(request: HttpRequest, key: str) -> HttpResponse:
    if not (pro := cast().get(key)):
        raise Http404
    page, notebook = (
        Paginator(NOTES.filter(pro=key), PAGE).get_page(request.GET.get("page")),
        Note.objects.filter(pro=key),
    )
    context = {
        "pro": pro,
        "file": File.objects.filter(pro=key).first(),
        "book": OwnBook.objects.filter(pro=key).defer("chart", "samples").first(),
        "notebook": notebook[:NOTES_SHOWN],
        "notebook_size": notebook.count(),
        "versions": Persona.objects.filter(pro=key).defer("text"),
        "notes": [(note, pro) for note in page],
        "page": page,
    }
    return render(request, "school/patches/pupil.html", context)
