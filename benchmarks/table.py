"""What the table adds to a decision, in a scratch embedded league: python -m benchmarks.table"""

import time
from statistics import median, quantiles
from unittest.mock import patch

from django.conf import settings

from benchmarks import scratch

HANDS = 100


def measure(name: str, minds: list[str]) -> None:
    from engine.rules.structure import cash
    from league.games import table, turns
    from league.minds.lineup import entrant_for

    verdict_s, steps, real_verdict = [0.0], [], table.first_verdict

    def timed_verdict(*arguments: object) -> object:
        started = time.perf_counter()
        verdict = real_verdict(*arguments)
        verdict_s[0] = time.perf_counter() - started
        return verdict

    game = table.open_game([entrant_for(mind) for mind in minds], cash(HANDS), "benchmark")
    with patch.object(table, "first_verdict", timed_verdict):
        while not game.closed_at:
            started, verdict_s[0] = time.perf_counter(), 0
            game = turns.take_turn(game.id, game.version)
            steps.append((1000 * (time.perf_counter() - started - verdict_s[0]), 1000 * verdict_s[0]))
    table_ms, verdict_ms = zip(*steps[20:], strict=True)
    print(
        f"{name}: the table {median(table_ms):.1f} ms (p95 {quantiles(table_ms, n=20)[-1]:.1f}), "
        f"the first verdict {median(verdict_ms):.1f} ms, over {len(table_ms):,} steps"
    )


scratch.set_up()
settings.LEAGUE_DAILY_TOKENS = 10**9
with scratch.instant_model():
    measure("Six charts", ["machine"] * 6)
    measure("Six models that answer at once, the HTTP call included", ["model:instant"] * 6)
