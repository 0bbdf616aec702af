import re
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE = 30


def whole_number(request: HttpRequest, name: str) -> int | None:
    """A number from the address, or None where it is absent or mangled."""
    text = request.GET.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def paged(request: HttpRequest, name: str, rows: QuerySet[Any], size: int = PAGE) -> dict[str, Any]:
    """One row too many tells whether another page follows, with no count of the whole table."""
    page = max(1, whole_number(request, "page") or 1)
    found = list(rows[(page - 1) * size : page * size + 1])
    return {name: found[:size], "earlier_page": page - 1, "later_page": page + 1 if len(found) > size else 0}
