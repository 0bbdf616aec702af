"""Paired experiments: variants of one model's prompt, met on identical states in an order fixed by a seed."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.errors import InputError
from league.minds.kinds import Entrant
from league.minds.model.style import Style
from school.bench.limits import Limits
from school.bench.models import Answer, Run
from school.bench.pack import Pack
from school.bench.runs import Terms, open_run
from school.bench.scoring import Comparison, compare, counters, marks_of
from school.bench.sitting import Progress, sit
from school.bench.summary import Counters, Summary
from solver.intervals import Figure, share

FACTORS = ("track", "decisions", "view", "sizes")
MOST_VARIANTS = 24


class Variant(Struct):
    name: str
    summary: Summary
    against_first: Comparison | None


class Flips(Struct):
    fragmentation_flip_rate: Figure  # Between menus that differ only in how many sizes they hold.
    same_menu_flip_rate: Figure  # Between samples of those same menus: the flips that chance alone gives.


class Findings(Struct):
    version: Literal[1]
    experiment_seed: str
    variants: list[Variant]
    flips: dict[str, Flips]  # By `decisions`, since a hierarchical menu is meant to cure what a flat one suffers from.
    counters: Counters


def styles_for(base: Style, varied: Mapping[str, Sequence[str]]) -> list[Style]:
    styles = []
    for values in product(*varied.values()):
        try:
            chosen = msgspec.to_builtins(base) | dict(zip(varied, values, strict=True))
            style = msgspec.convert(chosen, Style, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"Cannot vary that: {error}.") from None
        styles.append(replace(style, sizes=base.sizes) if style.decisions == "free" else style)
    if "sizes" in varied and all(style.decisions == "free" for style in styles):
        raise InputError("Only a menu has sizes. Add --decisions flat or --decisions hierarchical.")
    if not 2 <= len(styles := list(dict.fromkeys(styles))) <= MOST_VARIANTS:
        raise InputError(f"An experiment needs 2 to {MOST_VARIANTS} variants, and this has {len(styles)}.")
    return styles


def run_experiment(
    entrant: Entrant, pack: Pack, terms: Terms, styles: Sequence[Style], seed: str, limits: Limits, progress: Progress
) -> Findings:
    if entrant.player.mind != "model":
        raise InputError("An experiment varies a model's prompt, so its mind must be model:NAME.")
    design = {"seed": seed, "variants": list(map(str, styles))}
    runs = [open_run(entrant, pack, replace(terms, style=style), limits, experiment=design) for style in styles]
    sit(runs, progress, seed)
    variants = [
        Variant(str(style), run.summary, None if run is runs[0] else compare(run, runs[0]))
        for style, run in zip(styles, runs, strict=True)
    ]
    answers = list(Answer.objects.filter(run__in=runs))
    flips: dict[str, Flips] = {
        mode: _flips({style: run for style, run in zip(styles, runs, strict=True) if style.decisions == mode})
        for mode in dict.fromkeys(style.decisions for style in styles if style.decisions != "free")
    }
    return Findings(1, seed, variants, flips, counters(answers))


def _flips(runs: Mapping[Style, Run]) -> Flips:
    """Fallbacks are skipped, as the arena skips errors, and so are spots where no size is on offer."""
    families: dict[Style, dict[tuple[int, int], Any]] = {
        style: {
            (mark.answer.spot, mark.answer.sample): mark.said.action.verb
            for mark in marks_of(run)
            if not mark.fell_back and mark.spot.observation.legal.max_raise_to
        }
        for style, run in runs.items()
    }
    pairs = [(a, b) for a, b in combinations(runs, 2) if replace(a, sizes=b.sizes) == b]
    across = [verb != families[b][key] for a, b in pairs for key, verb in families[a].items() if key in families[b]]
    within = [
        verb != families[style][spot, earlier]
        for style in {style for pair in pairs for style in pair}
        for (spot, sample), verb in families[style].items()
        for earlier in range(sample)
        if (spot, earlier) in families[style]
    ]
    return Flips(share(across), share(within))
