"""`./run test tests/league/test_faults.py --faults 200` is the long version; `--embedded` leaves the cluster out."""

import random
import time
from contextlib import nullcontext

import pytest

from engine.log.verify import verify
from tests.support.faults import Embedded, deployed, model_faults
from tests.support.needs import ROOT
from tests.support.processes import first_frame, until

BENCH_RUN = """
from league.minds.lineup import entrant_for
from school.bench import pack, runs
run = runs.open_run(entrant_for("model:m"), pack.open_pack(), runs.Terms(40))
type(run).objects.filter(id=run.id).update(hosted=True)
"""
UNFINISHED = {
    "start": "SELECT id FROM league_game WHERE closed_at IS NULL AND featured",
    "tournament": "SELECT id FROM house_tournament WHERE closed_at IS NULL",
    "bench": "SELECT id, stopped FROM school_run WHERE finished_at IS NULL AND NOT unasked",
}
STARTS = {
    "start": ["start"],
    "tournament": ["tournament", "--players", 10, "--serve", "--delay", 0],
    "bench": ["shell", "--command", BENCH_RUN],
}


@pytest.fixture
def site(league, model, pytestconfig):
    cast = league.folder / "cast.toml"
    cast.write_text((ROOT / "league/minds/cast.toml").read_text().replace("engine = true", ""))
    league.env |= model.env | {"OPENAI_PLAYER2": "m", "LEAGUE_CAST": str(cast), "LEAGUE_HOUSE": "1", "LEAGUE_PACE": "0"}
    league.env |= {"LEAGUE_CLOCK_SECONDS": "3", "LEAGUE_BANK_SECONDS": "0", "LEAGUE_DAILY_TOKENS": "1e9"}
    with nullcontext(Embedded(league)) if pytestconfig.getoption("--embedded") else deployed(league) as running:
        yield running


def test_through_faults_every_game_finishes_and_verifies_and_nothing_doubles(site, league, model, pytestconfig):
    faults, rng = site.faults | model_faults(model), random.Random(12)
    names = [
        name for _ in range(pytestconfig.getoption("--faults")) for name in rng.sample(sorted(faults), len(faults))
    ]
    for number, name in enumerate(names[: pytestconfig.getoption("--faults")]):
        for work, command in STARTS.items() if number % 10 == 0 else ():
            if not site.rows(UNFINISHED[work]):
                assert league.run(*command).returncode == 0
        print(number, name)
        faults[name]()
        time.sleep(rng.uniform(0, 2))

    model.script('{"action": "all_in"}')
    until(lambda: not any(map(site.rows, UNFINISHED.values())), seconds=600)
    until(lambda: site.rows("SELECT 1 FROM house_floor WHERE hour >= 24"))
    until(lambda: league.get("/healthz"))
    logs = [f"/games/{game}/" for [game] in site.rows("SELECT id FROM league_game WHERE occasion = ''")]
    logs += [f"/champions/events/{event}/" for [event] in site.rows("SELECT id FROM house_tournament")]
    assert len(logs) >= 2 and all(verify(league.get(f"{at}export/jsonl/").splitlines()).closed for at in logs)
    assert league.run("house", "audit").returncode == 0
    assert not site.rows("SELECT 1 FROM league_game WHERE closed_at IS NULL")
    counts = dict(site.rows("SELECT type, count(*) FROM league_event GROUP BY type"))
    assert counts["to_act"] == counts["decided"] == counts["acted"]
    assert not site.rows("SELECT 1 FROM school_run WHERE NOT unasked AND summary_json = ''")
    with league.watch() as viewer:  # Frames flow again, too.
        game = league.json("start")["game"]
        assert first_frame(viewer, lambda frame: frame["game"] == game and frame["hand"] > 1)
