from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from broadcast.query import PAGE, whole_number
from engine.log.chain import GENESIS
from house.floor.models import ESCROW
from house.integrity.models import ACCOUNT as DETECTOR
from house.ledger import book
from house.ledger.models import MINT, RAKE
from house.models import Account, Detector, Entry, Head, Resident
from house.residents.models import ACCOUNT
from league.minds.mind import printable


class Party(NamedTuple):
    account: str
    name: str
    url: str = ""


def explorer(request: HttpRequest) -> HttpResponse:
    """Pages turn on an entry's number, so the millionth costs no more than the first."""
    account = Account.objects.filter(name=printable(request.GET.get("account", ""))).first()
    before = whole_number(request, "before")
    latest = Entry.objects.filter(**{"seq__lt": before} if before else {}).order_by("-seq")
    sides = [latest.filter(source=account.name), latest.filter(target=account.name)] if account else [latest]
    found = sorted((entry for side in sides for entry in side[: PAGE + 1]), key=lambda entry: -entry.seq)
    parties = _parties(name for entry in found for name in (entry.source, entry.target))
    held = book.balances([MINT, RAKE])
    context = {
        "head": Head.objects.first(),
        "in_play": -held[MINT],
        "rake": held[RAKE],
        "account": account,
        "party": _parties([account.name])[account.name] if account else None,
        "entries": [(entry, parties[entry.source], parties[entry.target]) for entry in found[:PAGE]],
        "before": before,
        "earlier": found[PAGE - 1].seq if len(found) > PAGE else None,
    }
    return render(request, "broadcast/house/ledger.html", context)


def entry_page(request: HttpRequest, seq: int) -> HttpResponse:
    entry = get_object_or_404(Entry, seq=seq)
    previous = Entry.objects.filter(seq=seq - 1).values_list("hash", flat=True).first() or GENESIS
    body, parties = [getattr(entry, name) for name in book.COLUMNS[:-1]], _parties([entry.source, entry.target])
    context = {
        "entry": entry,
        "source": parties[entry.source],
        "target": parties[entry.target],
        "hashed": msgspec.json.encode([book.LEDGER_VERSION, previous, *body]).decode(),
        "holds": book.chained(previous, body) == entry.hash,
        "has_next": Entry.objects.filter(seq=seq + 1).exists(),
    }
    return render(request, "broadcast/house/entry.html", context)


def _parties(accounts: Iterable[str]) -> dict[str, Party]:
    parties = {name: Party(name, f"The {name}") for name in accounts}
    for name in parties:
        if name.startswith(ESCROW):
            number = name.removeprefix(ESCROW)
            parties[name] = Party(name, f"Room {number}", reverse("floor-room", args=[number]))
    ids = [name.removeprefix(ACCOUNT) for name in parties if name.startswith(ACCOUNT)]
    for resident in Resident.objects.filter(id__in=ids).only("name"):
        parties[resident.account] = Party(resident.account, resident.name, resident.get_absolute_url())
    for detector in Detector.objects.filter(
        id__in=[name.removeprefix(DETECTOR) for name in parties if DETECTOR in name]
    ):
        parties[detector.account] = Party(detector.account, detector.name, reverse("integrity"))
    return parties
