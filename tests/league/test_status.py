from datetime import timedelta

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from league.accounts import tokens
from league.minds.model.tokens import spend
from league.models import Game, Seat
from tests.support.games import seat
from tests.support.processes import free_port

pytestmark = pytest.mark.django_db


def scrape(client, owner):
    return client.get("/metrics", headers={"Authorization": f"Bearer {tokens.issue(owner, 'Prometheus')}"})


def test_a_stalled_game_fallbacks_and_spending_reach_the_page_and_the_metrics(admin_client, admin_user, client):
    game = seat("rose", "moose", hosted=True)
    Game.objects.update(due_at=timezone.now() - timedelta(minutes=5))
    Seat.objects.filter(number=0).update(label='a "model"\n<b>', decisions=8, fallbacks=2)
    spend(1234)
    page = admin_client.get("/staff/status/").text
    assert all(shown in page for shown in (str(game), "5\xa0minutes", "25%", "1,234", "&lt;b&gt;"))
    families = text_string_to_metric_families(scrape(client, admin_user).text)
    read = {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}
    assert read["league_open_games", "stalled"] == 1 and read["league_open_games", "live"] == 0
    assert read["league_recent_fallbacks", 'a "model"\n<b>'] == 2
    assert read["league_tokens_today",] == 1234 and read["league_tasks_waiting", "table"] == 0


def test_a_broker_that_is_down_is_reported(admin_client, settings):
    settings.CLUSTER, settings.CELERY_BROKER_URL = True, f"redis://127.0.0.1:{free_port()}"
    assert "Redis does not answer" in admin_client.get("/staff/status/").text
    assert "league_broker_up 0" in admin_client.get("/metrics").text
