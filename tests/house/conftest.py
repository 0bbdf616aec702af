import pytest
from django.db import connection
from msgspec.structs import replace

from house.floor import clock
from house.residents import arrivals
from school.bench import runs, scoring
from school.bench.pack import open_pack, path_of, write_pack
from tests.support.house import SMALL_FIELD
from tests.support.seasons import rose_is_a_model, short_final, time  # noqa: F401


@pytest.fixture
def house(db, monkeypatch):
    monkeypatch.setattr(arrivals, "FIELD", SMALL_FIELD)
    return clock.open_house()


@pytest.fixture
def threaded_house(transactional_db, monkeypatch):
    """For code with threads of its own. Django empties such a test's tables afterwards, which the ledger refuses."""
    monkeypatch.setattr(arrivals, "FIELD", 6)
    yield clock.open_house()
    with connection.cursor() as cursor:
        (guard,) = cursor.execute("SELECT sql FROM sqlite_master WHERE name = 'house_entry_no_delete'").fetchone()
        for statement in ("DROP TRIGGER house_entry_no_delete", "DELETE FROM house_entry", guard):
            cursor.execute(statement)


@pytest.fixture
def short_pack(monkeypatch, settings, tmp_path):
    """The gate, on a private pack of the shipped one's first twelve spots."""
    shipped, settings.LEAGUE_HOME = open_pack().file, tmp_path
    (tmp_path / "packs").mkdir()
    write_pack(replace(shipped, spots=shipped.spots[:12]), path_of("short"))
    for module in (runs, scoring):
        monkeypatch.setattr(module, "WHOLE_PACK", 12)
    monkeypatch.setattr(runs, "SHIPPED", "short")
