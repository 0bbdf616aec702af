"""The Classroom Hour's sound: each pro reads its own part of a lesson."""

import re

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from broadcast.booth import voices
from broadcast.media.programs import MediaError
from broadcast.overlay import studio
from broadcast.overlay.sockets import BOOTH
from school.classroom.models import Lesson

BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+")


def reading(request: HttpRequest, lesson_id: int, pro: str) -> HttpResponse:
    """One sentence, as it is on the slide. It is null after the last, and for a speaker who is muted."""
    content, state = get_object_or_404(Lesson, id=lesson_id).content, studio.current()
    part = next((one for one in (content.teacher, *content.cases) if one.pro == pro), None)
    spoken = None
    if part and not state.booth_muted and part.name not in state.muted:
        sentences = BETWEEN_SENTENCES.split(studio.censor(state).text(part.script.text))
        if sentence := {str(number): one for number, one in enumerate(sentences)}.get(request.GET.get("sentence", "")):
            spoken = _spoken(part.name, sentence)
    return HttpResponse(msgspec.json.encode(spoken), "application/json", headers={"Cache-Control": "no-store"})


def _spoken(name: str, sentence: str) -> dict[str, object] | None:
    try:
        clip = BOOTH.submit(voices.speak, name, sentence).result()
    except MediaError:  # The preflight has said so, and the slides go on.
        return None
    return {"seconds": clip.seconds, "wav": clip.path.read_bytes()}
