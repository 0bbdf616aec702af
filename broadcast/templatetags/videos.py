from django import template
from django.urls import reverse

from broadcast.tape import words
from broadcast.tape.models import FILES, Video

register = template.Library()


@register.filter
def running_time(seconds: float) -> str:
    return words.clock(round(1000 * seconds))


@register.filter
def url_of(video: Video, part: str) -> str:
    return reverse("video-file", args=[video.id, FILES[part]])
