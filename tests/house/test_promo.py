import msgspec
import pytest
from django.db import transaction

from broadcast.stage.felt import felts
from broadcast.stage.promo import promo_edit
from house.models import Season
from house.seasons import running
from house.seasons.standings import seats, standings
from house.tournaments.opening import Staging
from tests.house.test_sealed_final import air, seal, season  # noqa: F401
from tests.support.seasons import time  # noqa: F401

pytestmark = pytest.mark.django_db


def shots(edit):
    assert edit.ms == 30_000 and not any(felt.piles for felt in felts(edit))
    return {shot.kind: shot for shot in edit.shots}


def test_a_promo_is_the_same_whoever_has_won_until_the_champion_is_crowned(season, time, monkeypatch):  # noqa: F811
    told, champions = [], set()
    for seed in ("one", "two"):
        with transaction.atomic():
            began = time.now
            sealed = promo_edit(seal(seed, monkeypatch))
            air(time)
            played_out = promo_edit(Season.objects.get())
            assert "champion" not in shots(sealed) | shots(played_out)
            told.append(msgspec.json.encode([sealed, played_out]))

            running.step(1)
            crowned = Season.objects.get()
            cards = shots(promo_edit(crowned))
            assert cards["champion"].heading == crowned.champion.name
            assert [row.label for row in cards["set"].rows] == [one.name for one in seats(crowned)]
            assert float(cards["standings"].rows[0].value) == standings(crowned)[0].points
            assert cards["level_up"].caption == f"{sum(event.aired_hands for event in crowned.events.all()):,} hands"

            following = shots(promo_edit(running.open_season(Staging(), True, 6)))
            assert (following["champion"].kicker, following["outro"].heading) == ("Season 1 champion", "6 seats still to be won")
            champions.add(crowned.champion.name)
            time.now = began
            transaction.set_rollback(True)
    assert told[0] == told[1] and len(champions) == 2


def test_a_slow_voice_loses_its_lines_and_not_the_thirty_seconds(house):
    edit = promo_edit(running.open_season(Staging(), True, 6), timer=lambda line: 20)
    assert list(shots(edit)) == ["title", "level_up", "outro"] and not edit.lines
