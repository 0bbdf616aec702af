"""The leaderboard: the latest whole run under each manifest. The two tracks are never ranked together."""

from school.bench.models import Run


def ranked(pack_hash: str, track: str) -> list[Run]:
    """Minds that read no prompt stand on both tracks, as references."""
    finished = Run.objects.filter(pack_hash=pack_hash, whole=True, experiment="", track__in=(track, ""))
    latest = dict(finished.exclude(finished_at=None).order_by("finished_at").values_list("manifest_hash", "id"))
    runs = Run.objects.filter(id__in=latest.values()).order_by("finished_at")
    return sorted(runs, key=lambda run: run.summary.ev_loss_bb)


def tracks(pack_hash: str) -> dict[str, list[Run]]:
    raw, strategy = ranked(pack_hash, "raw"), ranked(pack_hash, "strategy")
    return {"raw": raw, "strategy": strategy} if any(run.track for run in strategy) else {"raw": raw}
