import re

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

NO_SUCH_ROW = re.compile(r"^/admin/.*(?:\x00|/-?[0-9]{19,}/)", re.DOTALL)


class PossibleIds(MiddlewareMixin):
    """The admin passes any id to the database, which fails on a NUL or on a number beyond 64 bits."""

    def process_view(self, request: HttpRequest, *view: object) -> None:
        if NO_SUCH_ROW.match(request.path):
            raise Http404
