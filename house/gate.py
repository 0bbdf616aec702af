"""The bench, as the House asks a guest to sit it."""

from collections.abc import Callable
from typing import Any

from league.minds.kinds import Entrant
from school.bench import scoring
from school.bench.models import Run
from school.bench.runs import gate_pack, open_run
from school.bench.sitting import sit

SITTING_S = 60


def sit_gate(entrant: Entrant, alive: Callable[[], object] = lambda: None) -> dict[str, Any] | None:
    """Sit the whole pack for a minute at most. Returns the result once it is finished; another call carries on."""
    run = open_run(entrant, gate_pack(entrant))
    if not sit([run], lambda done, of: alive(), seconds=SITTING_S):
        return None
    figures = {
        name: getattr(run.summary, name) for name in ("run", "spots", "ev_loss_bb", "ev_loss_ci", "fallback_rate")
    }
    return figures | {"pass_mark_bb": scoring.PASS_MARK_BB, "passed": bool(run.summary.passed)}


def show_answers(run_id: str) -> None:
    Run.objects.filter(id=run_id).update(hidden=False)
