"""The one way that the site writes a date, and a time."""

from datetime import date, datetime

from django import template
from django.template.defaultfilters import date as formatted

register = template.Library()


@register.filter
def day(when: date | None) -> str:
    return formatted(when, "j F Y")


@register.filter
def moment(when: datetime | None) -> str:
    return formatted(when, r"j F Y, H:i \U\T\C")
