import hashlib
import json

import pytest
from django.db import IntegrityError, connection, transaction

from house.ledger.audit import BadLedgerError, audit
from house.ledger.book import Posting, RefusedError, balances, chained, post, reverse
from house.ledger.models import MINT, Entry

pytestmark = pytest.mark.django_db
OPENING = [
    Posting("a", "arrival", MINT, "ann", 100),
    Posting("b", "buy-in", "ann", "room:1", 60, "Café"),
    Posting("c", "payout", "room:1", "bob", 60),
]


def sql(*statements):
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@pytest.fixture(autouse=True)
def opened():
    post(0, OPENING)


def test_every_chip_comes_from_the_mint():
    assert balances([MINT, "ann", "bob", "room:1"]) == {MINT: -100, "ann": 40, "bob": 60, "room:1": 0}
    assert (audit().entries, audit().chips) == (3, 100)


def test_an_outsider_can_recompute_a_hash():
    first, second, _ = Entry.objects.order_by("seq")
    body = [1, first.hash, 2, 0, "b", "buy-in", "ann", "room:1", 60, "Café"]
    text = json.dumps(body, separators=(",", ":"), ensure_ascii=False)
    assert hashlib.sha256(text.encode()).hexdigest() == second.hash


def test_a_retry_posts_nothing_and_a_reused_key_is_refused():
    again = Posting("d", "stake", "bob", "ann", 5)
    post(1, [*OPENING, again, again])
    assert audit().entries == 4
    with pytest.raises(RefusedError, match="different entry"):
        post(1, [again._replace(amount=6)])


@pytest.mark.parametrize("bad", [{"amount": 41}, {"amount": -1}, {"amount": 1.5}, {"target": "ann"}])
def test_one_bad_posting_stops_its_whole_batch(bad):
    with pytest.raises(RefusedError):
        post(1, [Posting("d", "stake", "bob", "cy", 5), Posting("e", "stake", "ann", "bob", 1)._replace(**bad)])
    assert audit().entries == 3


def test_a_correction_is_a_new_entry_and_is_made_once():
    reverse(1, 3, "paid to the wrong seat")
    with pytest.raises(RefusedError, match="already been reversed, by entry 4"):
        reverse(1, 3, "paid twice")
    assert audit().entries == 4 and balances(["bob", "room:1"]) == {"bob": 0, "room:1": 60}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE house_entry SET amount = 1",
        "DELETE FROM house_entry WHERE seq = 3",
        "INSERT OR REPLACE INTO house_entry SELECT * FROM house_entry WHERE seq = 3",
        "UPDATE house_account SET balance = -1 WHERE name = 'ann'",
    ],
)
def test_the_database_itself_refuses(statement):
    with pytest.raises(IntegrityError):
        sql(statement)


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE house_entry SET amount = 59 WHERE seq >= 2", "Entry 2: altered"),
        ("UPDATE house_entry SET memo = 'x' WHERE seq = 3", "Entry 3: altered"),
        ("DELETE FROM house_entry WHERE seq = 2", "Entry 2: missing"),
        ("DELETE FROM house_entry WHERE seq = 3", "Entry 3: missing"),
        ("UPDATE house_head SET seq = 2, hash = (SELECT hash FROM house_entry WHERE seq = 2)", "Entry 3: it was never"),
        ("UPDATE house_account SET balance = 61 WHERE name = 'bob'", "Account bob"),
    ],
)
def test_the_audit_names_the_first_fault(statement, named):
    sql("DROP TRIGGER house_entry_no_update", "DROP TRIGGER house_entry_no_delete", statement)
    with pytest.raises(BadLedgerError, match=named):
        audit()


def test_the_audit_finds_an_overdraft_even_in_a_sound_chain():
    forged = chained(Entry.objects.get(seq=2).hash, (3, 0, "c", "payout", "room:1", "bob", 61, ""))
    sql("DROP TRIGGER house_entry_no_update", f"UPDATE house_entry SET amount = 61, hash = '{forged}' WHERE seq = 3")
    with pytest.raises(BadLedgerError, match="Entry 3: it overdraws room:1"):
        audit()
