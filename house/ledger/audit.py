"""Recompute the chain and every balance from the entries alone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from engine.errors import InputError
from engine.log.chain import GENESIS
from house.ledger.book import COLUMNS, chained, locked
from house.ledger.models import MINT
from league import rows

BATCH = 20_000


class BadLedgerError(InputError):
    pass


class Audit(Struct):
    entries: int
    accounts: int
    chips: int  # In play: all that the mint has issued and not taken back.
    last_hash: str


def audit() -> Audit:
    """Raise BadLedgerError at the first fault. The floor may play on meanwhile: entries up to the head never change."""
    with locked() as (last_seq, head_hash):
        stored = dict(rows.select("SELECT name, balance FROM house_account", []))
        beyond = rows.select("SELECT MIN(seq) FROM house_entry WHERE seq > %s OR seq < 1", [last_seq])[0][0]
    held: dict[str, int] = defaultdict(int)
    due, last_hash = 1, GENESIS
    for *body, its_hash in _entries(last_seq):
        seq, _, _, _, source, target, amount, _ = body
        if seq != due:
            break
        if its_hash != chained(last_hash, body):
            raise BadLedgerError(f"Entry {seq}: altered; its hash does not follow from it and the entry before.")
        held[source] -= amount
        held[target] += amount
        if held[source] < 0 and source != MINT:
            raise BadLedgerError(f"Entry {seq}: it overdraws {source}.")
        due, last_hash = seq + 1, its_hash
    if due <= last_seq:
        raise BadLedgerError(f"Entry {due}: missing.")
    if last_hash != head_hash:
        raise BadLedgerError(f"Entry {last_seq}: its hash is not the one the book ends with.")
    if beyond is not None:
        raise BadLedgerError(f"Entry {beyond}: it was never posted; the book ends at entry {last_seq}.")
    for name in sorted(stored.keys() | held.keys()):
        if stored.get(name, 0) != held[name]:
            raise BadLedgerError(f"Account {name}: it shows {stored.get(name, 0):,}; its entries make {held[name]:,}.")
    return Audit(last_seq, len(stored), -held[MINT], last_hash)


def _entries(last_seq: int) -> Iterator[tuple[Any, ...]]:
    named = ", ".join(f'"{column}"' for column in COLUMNS)
    for start in range(0, last_seq, BATCH):
        sql = f"SELECT {named} FROM house_entry WHERE seq > %s AND seq <= %s ORDER BY seq"
        yield from rows.select(sql, [start, min(start + BATCH, last_seq)])
