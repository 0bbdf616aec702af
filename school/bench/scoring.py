"""From a run's answers to its summary, and from two runs to their difference."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import msgspec
import numpy as np
from msgspec import Struct

from engine.errors import InputError
from engine.rules.betting import STREETS
from league.minds.arena.menus import SIZING_FORM
from school.bench.limits import Limits
from school.bench.marks import SCORES, Mark, marks_for
from school.bench.models import Answer, Run
from school.bench.pack import POT_TYPES, WHOLE_PACK, Pack, open_pack
from school.bench.summary import Counters, Summary, Usage
from solver.intervals import Figure, clustered

PASS_MARK_BB = 1.0
ORDER = (*STREETS, "UTG", "HJ", "CO", "BTN", "SB", "BB", *POT_TYPES, "20 bb", "40 bb", "100 bb", "no bet", "a bet")


class Comparison(Struct):
    runs: tuple[str, str]
    minds: tuple[str, str]
    spots: int
    difference_bb: Figure  # The first's loss less the second's.
    by_street: dict[str, Figure]
    better: str | None  # The run that lost less, if the interval excludes zero.


def pack_of(run: Run) -> Pack:
    pack = open_pack(run.pack)
    if pack.hash != run.pack_hash:
        raise InputError(f"The pack {run.pack} is no longer the one that {run} sat.")
    return pack


def marks_of(run: Run) -> list[Mark]:
    return marks_for(pack_of(run), list(run.answers.defer("calls_json")))


def summarise(run: Run) -> Summary:
    answers = list(run.answers.all())
    marks = marks_for(pack_of(run), answers)
    scores = {name: score.figure(marks) for name, score in SCORES.items()}
    strata: dict[str, dict[str, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for mark in marks:
        for facet, stratum in mark.spot.strata.items():
            strata[facet][stratum].append(mark)
    loss = scores["ev_loss"]
    return Summary(
        version=1,
        run=run.id,
        mind=run.name,
        label=run.label,
        manifest=run.manifest,
        manifest_hash=run.manifest_hash,
        spots=run.spots,
        ev_loss_bb=loss.value or 0,
        ev_loss_ci=None if loss.low is None or loss.high is None else (loss.low, loss.high),
        fallback_rate=scores["fallback_rate"].value or 0,
        passed=(loss.value or 0) <= PASS_MARK_BB if run.whole and run.spots >= WHOLE_PACK else None,
        scores={name: figure for name, figure in scores.items() if figure.sample},
        strata={
            facet: {name: SCORES["ev_loss"].figure(groups[name]) for name in sorted(groups, key=ORDER.index)}
            for facet, groups in strata.items()
        },
        troubles=dict(Counter(mark.said.trouble for mark in marks if mark.fell_back).most_common()),
        usage=_usage(answers, msgspec.convert(run.limits, Limits)),
        counters=counters(answers),
    )


def counters(answers: Sequence[Answer]) -> Counters:
    asked = [answer for answer in answers if answer.calls]
    requests = [call for answer in asked for call in answer.calls]
    first_tries = [call for call in requests if call.attempt == 1]
    sizing = sum(call.form == SIZING_FORM for call in first_tries)
    fallbacks = sum(answer.said.how == "fallback" for answer in asked)
    return Counters(
        poker_decisions=len(asked),
        family_model_calls=len(first_tries) - sizing,
        sizing_model_calls=sizing,
        total_model_calls=len(first_tries),
        http_requests=len(requests),
        http_retries=len(requests) - len(first_tries),
        rate_limit_responses=sum(call.failure == "rate_limit" for call in requests),
        decision_errors=fallbacks,
        fallback_actions=fallbacks,
        protocol_fallbacks=sum(a.protocol != b.protocol for answer in asked for a, b in pairwise(answer.calls)),
    )


def _usage(answers: Sequence[Answer], limits: Limits) -> Usage:
    calls = [call for answer in answers for call in answer.calls]
    answered = [call for call in calls if not call.failure]
    waits = [sum(call.latency_ms for call in answer.calls) for answer in answers if answer.calls]
    sent = {msgspec.json.encode({"protocol": call.protocol, **call.settings}) for call in answered}
    return Usage(
        prompt_tokens=sum(call.prompt_tokens or 0 for call in calls),
        completion_tokens=sum(call.completion_tokens or 0 for call in calls),
        unreported=sum(call.prompt_tokens is None for call in answered),
        cost_usd=limits.cost(calls),
        latency_ms={f"p{rank}": round(np.percentile(waits, rank)) for rank in (50, 95) if waits},
        sent=[msgspec.json.decode(settings) for settings in sorted(sent)],
    )


def compare(first: Run, second: Run) -> Comparison:
    """Spot by spot, so that how hard the spots are cancels out."""
    if first.pack_hash != second.pack_hash:
        raise InputError(f"{first} and {second} sat different packs, so they have no spot in common.")
    losses, spots = (_loss_by_spot(first), _loss_by_spot(second)), pack_of(first).spots
    gaps = [(spots[index], loss - losses[1][index]) for index, loss in losses[0].items() if index in losses[1]]
    overall = clustered((spot.hand, gap) for spot, gap in gaps).mean
    by_street: dict[str, Figure] = {
        street: clustered((spot.hand, gap) for spot, gap in gaps if spot.observation.street == street).mean
        for street in STREETS
    }
    better = (first if (overall.value or 0) < 0 else second).id if overall.excludes_zero else None
    return Comparison((first.id, second.id), (first.label, second.label), len(gaps), overall, by_street, better)


def _loss_by_spot(run: Run) -> dict[int, float]:
    by_spot = defaultdict(list)
    for mark in marks_of(run):
        by_spot[mark.answer.spot].append(mark.loss)
    return {index: fmean(losses) for index, losses in by_spot.items()}
