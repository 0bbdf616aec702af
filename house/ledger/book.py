"""The only way chips move."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import msgspec
from django.db import connection

from engine.errors import InputError
from engine.log.chain import GENESIS
from engine.rules.betting import MAX_CHIPS
from house import bulk
from house.ledger.models import MINT, Account, Entry, Head
from league import rows

LEDGER_VERSION = 1
COLUMNS = ("seq", "hour", "key", "kind", "source", "target", "amount", "memo", "hash")
Kind = Literal[
    "arrival", "departure", "float", "seal", "correction",
    "buy-in", "rebuy", "added", "rake", "payout", "prize",
    "stake", "makeup", "split",
]  # fmt: skip


class RefusedError(InputError):
    pass


class Posting(NamedTuple):
    key: str
    kind: Kind
    source: str
    target: str
    amount: int
    memo: str = ""


@contextmanager
def locked() -> Iterator[tuple[int, str]]:
    """A transaction in which nobody else moves a chip. Yields the number and the hash of the last entry."""
    sql = "SELECT seq, hash FROM house_head" + " FOR UPDATE" * connection.features.has_select_for_update
    with rows.writing():
        while not (head := rows.select(sql, [])):
            Head.objects.bulk_create([Head(id=1)], ignore_conflicts=True)
        yield head[0]


def post(hour: int, postings: Sequence[Posting]) -> None:
    """Post them all, in order, or none. A posting whose key is already on the book is passed over."""
    with locked() as (seq, previous):
        sql = 'SELECT "key", kind, source, target, amount, memo FROM house_entry WHERE "key" IN'
        posted = {row[0]: row for row in bulk.among(sql, {posting.key for posting in postings})}
        held = balances({account for posting in postings for account in (posting.source, posting.target)})
        entries = []
        for posting in postings:
            if posting.key in posted:
                if posted[posting.key] != posting:
                    raise RefusedError(f"The key {posting.key!r} already belongs to a different entry.")
                continue
            _move(held, posting)
            posted[posting.key], seq = posting, seq + 1
            body = (seq, hour, *posting)
            previous = chained(previous, body)
            entries.append((*body, previous))
        if entries:
            bulk.insert(Entry, COLUMNS, entries)
            overwrite = "ON CONFLICT (name) DO UPDATE SET balance = excluded.balance"
            bulk.insert(Account, ("name", "balance"), list(held.items()), overwrite)
            rows.execute("UPDATE house_head SET seq = %s, hash = %s", [seq, previous])


def reverse(hour: int, seq: int, reason: str) -> None:
    """Correct an entry with a new one that moves its chips back. An entry can be reversed once."""
    wrong = Entry.objects.filter(seq=seq).first()
    if wrong is None:
        raise RefusedError(f"There is no entry {seq}.")
    if done := Entry.objects.filter(key=f"correction:{seq}").first():
        raise RefusedError(f"Entry {seq} has already been reversed, by entry {done.seq}.")
    memo = f"Reverses entry {seq}: {reason}"
    post(hour, [Posting(f"correction:{seq}", "correction", wrong.target, wrong.source, wrong.amount, memo)])


def balances(accounts: Collection[str]) -> dict[str, int]:
    sql = "SELECT name, balance FROM house_account WHERE name IN"
    return dict.fromkeys(accounts, 0) | dict(bulk.among(sql, accounts))


def balance(account: str) -> int:
    return balances([account])[account]


def last_hash() -> str:
    return Head.objects.values_list("hash", flat=True).first() or GENESIS


def chained(previous: str, body: Sequence[Any]) -> str:
    return hashlib.sha256(msgspec.json.encode((LEDGER_VERSION, previous, *body))).hexdigest()


def _move(held: dict[str, int], posting: Posting) -> None:
    key, _, source, target, amount, _ = posting
    if type(amount) is not int or not 0 <= amount <= MAX_CHIPS or source == target:
        raise RefusedError(f"{key}: an entry moves 0 to {MAX_CHIPS:,} whole chips between two accounts.")
    if amount > held[source] and source != MINT:
        raise RefusedError(f"{key}: {source} holds {held[source]:,} chips, and cannot pay {amount:,}.")
    held[source] -= amount
    held[target] += amount
