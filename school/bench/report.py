"""What a run's page and its report both show, and the report as one file that needs no server."""

import json
import re
from base64 import b64encode
from pathlib import Path
from typing import Any

import msgspec
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from engine.errors import InputError
from school.bench import board
from school.bench.marks import SCORES, Mark
from school.bench.models import Run
from school.bench.scoring import PASS_MARK_BB, marks_of, pack_of
from school.plots import Axis

STYLES = ("tokens", "table", "site", "parts")
COSTLIEST = 12
FACETS = {"street": "Street", "position": "Position", "pot": "Pot", "depth": "Depth", "facing": "Facing"}


def overview(run: Run) -> dict[str, Any]:
    summary = run.summary
    # The references sat the whole pack, so a part of it is not set beside them.
    others = [one for one in board.ranked(run.pack_hash, "") if run.whole and one.manifest_hash != run.manifest_hash]
    rows = sorted([run, *others], key=lambda one: one.summary.ev_loss_bb)
    axis = Axis((one.summary.scores["ev_loss"] for one in rows), rooted=True)
    by_stratum = Axis(figure for strata in summary.strata.values() for figure in strata.values())
    return {
        "run": run,
        "summary": summary,
        "pass_mark": PASS_MARK_BB,
        "axis": axis,
        "rows": [(one, axis.place(one.summary.scores["ev_loss"])) for one in rows],
        "scores": [(name, SCORES[name], figure) for name, figure in summary.scores.items()],
        "strata_axis": by_stratum,
        "strata": [
            (facet, FACETS[facet], [(name, by_stratum.place(figure)) for name, figure in strata.items()])
            for facet, strata in summary.strata.items()
        ],
        "manifest": json.dumps(summary.manifest, indent=2),
        "sent": [json.dumps(settings) for settings in summary.usage.sent],
    }


def shows_answers(run: Run) -> bool:
    """Not if they are secret, or if their pack has since been removed or replaced."""
    try:
        return not run.hidden and bool(pack_of(run))
    except InputError:
        return False


def behind(run: Run, score_name: str) -> list[tuple[Mark, float]]:
    """The answers that a score is made of, the worst first."""
    score = SCORES[score_name]
    valued = [(mark, float(value)) for mark in marks_of(run) if (value := score.of(mark)) is not None]
    return sorted(valued, key=lambda one: (-one[1] if score.less_is_better else one[1], -one[0].loss))


def report_html(run: Run) -> str:
    sheets = [*(f"broadcast/css/{name}.css" for name in STYLES), "school/figures.css"]
    context = overview(run) | {
        "styles": "\n".join(map(_inlined, sheets)),
        "answers": behind(run, "ev_loss")[:COSTLIEST] if shows_answers(run) else [],
        "score": SCORES["ev_loss"],
        "data": msgspec.to_builtins(run.summary),
        "standalone": True,
    }
    return render_to_string("school/bench/report.html", context)


def _inlined(name: str) -> str:
    path = Path(str(finders.find(name)))

    def embedded(font: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{b64encode((path.parent / font[1]).read_bytes()).decode()}")'

    return re.sub(r'url\("([^"]+\.woff2)"\)', embedded, path.read_text(encoding="utf-8"))
