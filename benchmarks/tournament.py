"""Chart events, stored, exported and verified, beside PokerKit on the same hands: python -m benchmarks.tournament"""

import sys
import time
from itertools import islice
from statistics import median

from pokerkit import HandHistory

from benchmarks import scratch

scratch.set_up()

RUNS, PEER_HANDS = 5, 300


def main(sizes: list[int]) -> None:
    from engine.charts.chart import parse_chart
    from engine.log.verify import verify
    from engine.tapes.recorder import load_kernels
    from house.residents.models import folio_of
    from house.tournaments.exports import export
    from house.tournaments.opening import Staging, exhibition_field, open_tournament
    from house.tournaments.terminal import play_out

    load_kernels()
    print("players  hands  cpu_s, median (slowest)  hands a second  export_s  verify_s  PokerKit's hands a second")
    for players in sizes:
        took, hands = [], []
        for run in range(RUNS):
            folio_of.cache_clear()  # A command builds every chart afresh.
            parse_chart.cache_clear()
            started = time.process_time()
            event = open_tournament("", exhibition_field(players), 100 * players, Staging(), True, f"benchmark {run}")
            event = play_out(event, "")
            took.append(time.process_time() - started)
            hands.append(event.aired_hands)
        started = time.process_time()
        log = list(export(event, "jsonl"))
        exported = time.process_time()
        verify(log)
        checks = f"{exported - started:.1f}  {time.process_time() - exported:.1f}"
        peer = replayed_a_second("".join(islice(export(event, "phh"), PEER_HANDS)))
        ours = f"{median(took):.2f} ({max(took):.2f})  {sum(hands) / sum(took):,.0f}"
        print(f"{players:,}  {median(hands):,}  {ours}  {checks}  {peer:,.0f}", flush=True)


def replayed_a_second(phhs: str) -> float:
    """PokerKit is given the cards and the actions, and neither shuffles, decides nor stores."""
    histories = list(HandHistory.loads_all(phhs))
    started = time.process_time()
    for history in histories:
        for _ in history:
            pass
    return len(histories) / (time.process_time() - started)


main([int(size) for size in sys.argv[1:]] or [100, 1000])
