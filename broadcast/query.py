import re

from django.http import HttpRequest


def whole_number(request: HttpRequest, name: str) -> int | None:
    """A number from the address, or None where it is absent or mangled."""
    text = request.GET.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None
