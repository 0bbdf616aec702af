from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from school.dataset.files import FORMATS
from school.dataset.rows import batches


def dataset_page(request: HttpRequest) -> HttpResponse:
    return render(request, "school/dataset.html")


def download(request: HttpRequest, format: str) -> StreamingHttpResponse:
    if format not in FORMATS:
        raise Http404
    write, kind = FORMATS[format]
    saved_as = f'attachment; filename="agent-poker-league.{format}"'
    return StreamingHttpResponse(_streamed(write(batches())), kind, headers={"Content-Disposition": saved_as})


async def _streamed(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
