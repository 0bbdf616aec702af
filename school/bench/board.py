"""The leaderboard: the latest whole run under each manifest. The two tracks are never ranked together."""

from school.bench.models import Run


def ranked(pack_hash: str, track: str) -> list[Run]:
    """Minds that read no prompt stand on both tracks, as references."""
    finished = Run.objects.filter(pack_hash=pack_hash, whole=True, experiment="", track__in=(track, ""))
    latest = {run.manifest_hash: run for run in finished.exclude(finished_at=None).order_by("finished_at")}
    return sorted(latest.values(), key=lambda run: run.summary.ev_loss_bb)


def tracks(pack_hash: str) -> dict[str, list[Run]]:
    raw, strategy = ranked(pack_hash, "raw"), ranked(pack_hash, "strategy")
    return {"raw": raw, "strategy": strategy} if any(run.track for run in strategy) else {"raw": raw}
