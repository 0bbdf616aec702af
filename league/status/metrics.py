"""The vitals, as Prometheus reads them."""

from collections.abc import Iterator

from django.conf import settings
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from league.status.vitals import vitals


class Gauges(Collector):
    def collect(self) -> Iterator[Metric]:
        now = vitals()
        yield GaugeMetricFamily("league_broker_up", "Whether the task broker answers.", now.waiting is not None)
        yield _by("queue", "league_tasks_waiting", "Tasks that no worker has taken.", now.waiting or {})
        games = {status: now.games[status] for status in ("live", "recorded", "paused", "stalled")}
        yield _by("status", "league_open_games", "Hosted games that have not closed.", games)
        decisions = {mind.label: mind.decisions for mind in now.answers}
        yield _by("mind", "league_recent_decisions", "Decisions in games open within the last day.", decisions)
        fallbacks = {mind.label: mind.fallbacks for mind in now.answers}
        yield _by("mind", "league_recent_fallbacks", "Those of them that took the default action.", fallbacks)
        yield GaugeMetricFamily("league_ungraded_hands", "Hands in the grading backlog.", now.ungraded)
        yield GaugeMetricFamily("league_tokens_today", "Model tokens spent this UTC day.", now.tokens_today)
        yield GaugeMetricFamily("league_tokens_cap", "LEAGUE_DAILY_TOKENS.", settings.LEAGUE_DAILY_TOKENS)


def _by(label: str, name: str, meaning: str, values: dict[str, int]) -> Metric:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge
