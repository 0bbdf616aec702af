import re

import pytest

from league.games.models import Game
from school import tasks
from school.bench.models import Run
from school.matches.models import Match
from tests.support.games import finish
from tests.support.processes import until

USUAL = {"track": "raw", "decisions": "free", "view": "prose"}


@pytest.fixture
def start(admin_client):
    def post(form, **fields):
        named = {f"{form}-{name}": value for name, value in (USUAL | fields).items()}
        return admin_client.post("/staff/start/", {"start": form, **named}, follow=True).text

    return post


@pytest.mark.django_db(transaction=True)
def test_staff_start_a_table_a_match_and_a_run(start, model):
    start("table", seat_1="model:m", seat_2="machine", seat_4="rose", decisions="flat")
    assert [seat.label for seat in Game.objects.get(featured=True).seats.all()][:2] == [
        "m (raw, flat, prose)",
        "The Machine's chart",
    ]

    start("match", first="moose", second="machine", hands=4)
    match = Match.objects.get()
    finish(match.first), finish(match.second)
    tasks.settle_match()
    assert Match.objects.get().outcome.hands == 4

    assert "has answered 0 of 5" in start("run", mind="model:m", pack="league-1", spots=4)
    tasks.sit_run()
    assert Run.objects.get().summary.spots == 4


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("mind", "cause"),
    [
        ("chart:/etc/hostname", "only from the command line"),
        ("nobody", "not a mind"),
        ("agent:http://127.0.0.1:9/", "private pack"),
    ],
)
def test_a_mind_that_may_not_sit_is_refused(start, mind, cause):
    assert cause in start("table", seat_1=mind, seat_2="machine")
    assert cause in start("match", first=mind, second="machine", hands=4)
    assert not Game.objects.exists()


def test_a_new_league_fills_its_leaderboard_and_serves_its_dataset(league):
    league.json("play", "--seat", "moose", "machine", "--hands", 2)
    league.up("--no-show")
    until(lambda: len(re.findall('class="whisker"', league.get("/bench/"))) == 4)
    assert "Moose" in league.get("/credentials/")
    assert '"name":"Moose"' in league.get("/data/decisions.jsonl")
