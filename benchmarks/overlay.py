"""An overlay's memory over thousands of hands, and across a server restart: python -m benchmarks.overlay [HANDS]

Three charts play as fast as they can, while Chromium shows their overlay with the booth's voice on.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from broadcast.media.chromium import page
from tests.support.processes import LEAGUE, League

HANDS, READINGS = int(sys.argv[1]) if sys.argv[1:] else 3000, 6
OPEN = f"""
from engine.rules.structure import cash
from league.games.table import open_game
from league.minds.lineup import entrant_for
print(open_game([entrant_for(name) for name in ("moose", "petey", "rose")], cash({HANDS}), priced=False).id)
"""
PLAY = """
from league.games.models import Game
from league.games.turns import take_turn
game = Game.objects.get()
while game.hand_number < {until}:
    game = take_turn(game.id, game.version)
"""
FLAGS = ["--autoplay-policy=no-user-gesture-required", "--disable-audio-output"]

with TemporaryDirectory() as folder, League(Path(folder)) as league, page(640, 360, *FLAGS) as overlay:
    league.env |= {"LEAGUE_HOUSE": "0", "LEAGUE_SCHOOL": "off"}
    server = league.up("--no-show")
    game = league.run("shell", "-v0", "-c", OPEN).stdout.strip()
    overlay.goto(f"{league.url}/games/{game}/overlay/?voice")
    tools = overlay.context.new_cdp_session(overlay)
    tools.send("Performance.enable")
    print("hands  heap MB  nodes  listeners  page MB  server MB")
    for reading in range(1, READINGS + 1):
        hands = HANDS * reading // READINGS
        if reading == READINGS:
            league.kill(server)
            server = league.up("--no-show")
            print("The server was killed and started again.")
        league.spawn(*LEAGUE, "shell", "-v0", "-c", PLAY.format(until=hands)).wait()
        overlay.get_by_text(f"Hand {hands} ·").wait_for(timeout=120_000)
        tools.send("HeapProfiler.collectGarbage")
        held = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
        renderers = [one for one in psutil.Process().children(True) if "--type=renderer" in " ".join(one.cmdline())]
        page_mb, server_mb = (
            max(one.memory_info().rss for one in some) >> 20 for some in (renderers, [psutil.Process(server.pid)])
        )
        heap_mb, nodes, listeners = held["JSHeapUsedSize"] / 2**20, held["Nodes"], held["JSEventListeners"]
        print(f"{hands:5} {heap_mb:8.2f} {nodes:6.0f} {listeners:10.0f} {page_mb:8} {server_mb:10}", flush=True)
