from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render

from league.accounts import limits
from school.dataset.files import FORMATS
from school.dataset.rows import batches

DOWNLOADS_A_MINUTE = 12  # Each reads the whole record.


def dataset_page(request: HttpRequest) -> HttpResponse:
    return render(request, "school/dataset.html")


def download(request: HttpRequest, format: str) -> HttpResponseBase:
    if format not in FORMATS:
        raise Http404
    if wait := limits.try_wait_s("dataset", request.META["REMOTE_ADDR"], DOWNLOADS_A_MINUTE):
        refusal = f"Too many downloads. Try again in {wait} seconds.\n"
        return HttpResponse(refusal, "text/plain", 429, headers={"Retry-After": str(wait)})
    write, kind = FORMATS[format]
    saved_as = f'attachment; filename="agent-poker-league.{format}"'
    return StreamingHttpResponse(_streamed(write(batches())), kind, headers={"Content-Disposition": saved_as})


async def _streamed(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
