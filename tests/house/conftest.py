import pytest

from house.floor import clock
from house.residents import arrivals
from tests.support.house import SMALL_FIELD


@pytest.fixture
def house(db, monkeypatch):
    monkeypatch.setattr(arrivals, "FIELD", SMALL_FIELD)
    return clock.open_house()
