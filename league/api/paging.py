from typing import Annotated, TypeVar

from django.db.models import Model, QuerySet
from msgspec import Meta

from league.api.operation import Asking

PAGE = 50
Row = TypeVar("Row", bound=Model)


class Page(Asking):
    page: Annotated[int, Meta(ge=1, le=10**6)] = 1


class After(Asking):
    after: Annotated[int, Meta(ge=0, le=10**9)] = 0


def page_of(rows: QuerySet[Row], asked: Page) -> tuple[list[Row], bool]:
    """The page, and whether another follows."""
    found = list(rows[(asked.page - 1) * PAGE : asked.page * PAGE + 1])
    return found[:PAGE], len(found) > PAGE
