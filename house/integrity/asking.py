"""Post one request to every detector at once. Whatever a detector does, it costs one deadline and a bounded read."""

import asyncio
import time
from collections.abc import Sequence

import httpx2
import msgspec

from house.integrity.contract import MOST_BYTES, Reply, Request, Response
from house.integrity.scoring import objection

# Asking for no compression, and reading the raw bytes, keeps a small answer from unpacking into a huge one.
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "identity"}


class FaultError(Exception):
    pass


async def ask_all(urls: Sequence[str], request: Request, deadline_s: float) -> list[Reply]:
    body, limits = msgspec.json.encode(request), httpx2.Limits(max_connections=None)
    async with httpx2.AsyncClient(timeout=None, limits=limits, follow_redirects=False) as client:
        return await asyncio.gather(*(_ask(client, url, body, len(request.items), deadline_s) for url in urls))


async def _ask(client: httpx2.AsyncClient, url: str, body: bytes, items: int, deadline_s: float) -> Reply:
    started, response = time.monotonic(), None
    try:
        async with asyncio.timeout(deadline_s):
            answer = await _post(client, url, body)
        response = msgspec.json.decode(answer, type=Response)
        fault = objection(response.risk_scores, items)
    except TimeoutError:
        fault = f"No whole answer within {deadline_s:g} s"
    except FaultError as error:
        fault = str(error)
    except (httpx2.HTTPError, httpx2.InvalidURL):
        fault = "The connection failed"
    except msgspec.ValidationError as error:  # It names our field and a type, and never a value.
        fault = str(error).replace("`", "").replace(" - at $.", ", in ")
    except (ValueError, RecursionError):
        fault = "Not valid JSON"
    return Reply(None if fault else response, fault, round(1000 * (time.monotonic() - started)))


async def _post(client: httpx2.AsyncClient, url: str, body: bytes) -> bytearray:
    answer = bytearray()
    async with client.stream("POST", url, content=body, headers=HEADERS) as response:
        if response.status_code != 200:
            raise FaultError(f"Status {response.status_code}" + ", which is not followed" * response.is_redirect)
        async for piece in response.aiter_raw():
            answer += piece
            if len(answer) > MOST_BYTES:
                raise FaultError(f"An answer of over {MOST_BYTES >> 20} MiB")
    return answer
