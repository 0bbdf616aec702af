"""`./run test tests/league/test_faults.py --faults 200` is the long version; `--embedded` leaves the cluster out."""

import random
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from engine.log.verify import verify
from tests.support.faults import Embedded, deployed, end_leases, model_faults, youtube_faults
from tests.support.media import streams
from tests.support.needs import ROOT
from tests.support.processes import first_frame, until
from tests.support.youtube import REFRESH, YouTubeServer

BENCH_RUN = """
from league.minds.lineup import entrant_for
from school.bench import pack, runs
run = runs.open_run(entrant_for("model:m"), pack.open_pack(), runs.Terms(40))
type(run).objects.filter(id=run.id).update(hosted=True)
"""
RENDER = """
from broadcast.tape import orders
from tests.support.games import finish, seat
orders.order(orders.video_of(finish(seat("rose", "rose")), "clip", number=1, quality="draft"))
"""
UPLOAD = f"""
import secrets
from broadcast.uploads import desk, locker
YouTubeAccount.objects.get_or_create(name="League TV", defaults=dict(locked_token=locker.lock("{REFRESH}")))
video = Video.objects.create(order=secrets.token_hex(), kind="short", state="ready")
video.folder.mkdir(parents=True)
video.file().write_bytes(secrets.token_bytes(9_000_000))
desk.queue(video, video.id, "", True, None)
"""
UNFINISHED = {
    "start": "SELECT id FROM league_game WHERE closed_at IS NULL AND featured",
    "tournament": "SELECT id FROM house_tournament WHERE closed_at IS NULL",
    "bench": "SELECT id, stopped FROM school_run WHERE finished_at IS NULL AND NOT unasked",
    "render": "SELECT id, error FROM broadcast_video WHERE state IN ('queued', 'rendering')",
    "upload": "SELECT video_id, trouble FROM broadcast_upload WHERE state = 'waiting'",
}
STARTS = {
    "start": ["start"],
    "tournament": ["tournament", "--players", 10, "--serve", "--delay", 0],
    "bench": ["shell", "--command", BENCH_RUN],
    "render": ["shell", "--command", RENDER],
    "upload": ["shell", "--command", UPLOAD],
}


@pytest.fixture
def youtube():
    with YouTubeServer() as server:
        yield server


@pytest.fixture
def site(league, model, youtube, pytestconfig):
    cast = league.folder / "cast.toml"
    cast.write_text((ROOT / "league/minds/cast.toml").read_text().replace("engine = true", ""))
    league.env |= model.env | {"OPENAI_PLAYER2": "m", "LEAGUE_CAST": str(cast), "LEAGUE_HOUSE": "1", "LEAGUE_PACE": "0"}
    league.env |= {"LEAGUE_CLOCK_SECONDS": "3", "LEAGUE_BANK_SECONDS": "0", "LEAGUE_DAILY_TOKENS": "1e9"}
    league.env |= youtube.env | {"LEAGUE_TAPE": "asked", "LEAGUE_TAPE_NICE": "0"}
    with nullcontext(Embedded(league)) if pytestconfig.getoption("--embedded") else deployed(league) as running:
        yield running


def test_through_faults_all_work_finishes_and_nothing_doubles(site, league, model, youtube, pytestconfig):
    rng, count = random.Random(12), pytestconfig.getoption("--faults")
    faults = site.faults | model_faults(model) | youtube_faults(youtube, rng) | {"leases end": lambda: end_leases(site)}
    names = [name for _ in range(count) for name in rng.sample(sorted(faults), len(faults))]
    for number, name in enumerate(names[:count]):
        for work, command in STARTS.items() if number % 10 == 0 else ():
            if not site.rows(UNFINISHED[work]):
                assert (started := league.run(*command)).returncode == 0, started.stderr
        print(number, name)
        faults[name]()
        time.sleep(rng.uniform(0, 2))

    model.script('{"action": "all_in"}')
    end_leases(site)
    until(lambda: not any(map(site.rows, UNFINISHED.values())), seconds=600)
    until(lambda: site.rows("SELECT 1 FROM house_floor WHERE hour >= 24"))
    until(lambda: league.get("/healthz"))
    check_games(site, league)
    check_ledger(site, league)
    check_videos(site, youtube, Path(league.env["LEAGUE_HOME"], "media/videos"))
    assert not site.rows("SELECT 1 FROM school_run WHERE NOT unasked AND summary_json = ''")
    with league.watch() as viewer:  # Frames flow again, too.
        game = league.json("start")["game"]
        assert first_frame(viewer, lambda frame: frame["game"] == game and frame["hand"] > 1)


def check_games(site, league):
    logs = [f"/games/{game}/" for [game] in site.rows("SELECT id FROM league_game WHERE occasion = ''")]
    logs += [f"/champions/events/{event}/" for [event] in site.rows("SELECT id FROM house_tournament")]
    assert len(logs) >= 2 and all(verify(league.get(f"{at}export/jsonl/").splitlines()).closed for at in logs)
    assert not site.rows("SELECT 1 FROM league_game WHERE closed_at IS NULL")
    counts = dict(site.rows("SELECT type, count(*) FROM league_event GROUP BY type"))
    assert counts["to_act"] == counts["decided"] == counts["acted"]
    print(len(logs), "games and tournaments,", counts["acted"], "actions")


def check_ledger(site, league):
    assert league.run("house", "audit").returncode == 0
    paid = site.rows("SELECT source, target FROM house_entry WHERE kind = 'payout'")
    assert 0 < len(paid) == len(set(paid))
    print(len(paid), "payouts")


def check_videos(site, youtube, folder):
    renders = site.rows("SELECT id, seconds, state, error FROM broadcast_video WHERE kind = 'clip'")
    for video, seconds, state, error in renders:
        assert state == "ready", error
        assert float(streams(folder / video / "video.mp4")["h264"]["duration"]) == pytest.approx(seconds)
    uploads = dict(site.rows("SELECT youtube_id, video_id FROM broadcast_upload WHERE state = 'done'"))
    assert renders and uploads and uploads.keys() == youtube.videos.keys()
    assert len(uploads) == len(site.rows("SELECT 1 FROM broadcast_upload"))
    for there, video in uploads.items():
        assert youtube.videos[there]["bytes"] == (folder / video / "video.mp4").read_bytes()
    print(len(renders), "renders,", len(uploads), "uploads")
