from collections.abc import Callable
from math import log10
from typing import Any

import numpy as np
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from engine.cards import COMBO_INDEX, COMBOS, numbers, parse_cards
from engine.charts.play import pick
from engine.errors import InputError
from engine.log.events import Line, Receipt, Verdict
from league.games.models import Hand
from league.grading.jobs import request_grades
from league.layers.nightly import switched_on
from school import walk
from school.study import actions
from school.study.forms import SpotForm
from school.study.models import Study
from solver.book.narrowing import RARE_LINE
from solver.book.streets import streets_of
from solver.grid import grid_of, labels
from solver.layers.decide import best_mix, decide
from solver.postflop import tree
from solver.postflop.solve import Spot, Strategy

UNREACHED = 1e-4  # With less of the rival's range than this, there is nothing to have a strategy against.
ACTORS = ("Out of position", "In position")


@login_required
def desk(request: HttpRequest) -> HttpResponse:
    form = SpotForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(actions.begin(Study(owner_id=request.user.pk, **form.study_fields())))
        except InputError as error:
            form.add_error(None, str(error))
    studies = Study.objects.filter(owner=request.user.pk).defer("solution", "oop", "ip")[:20]
    return render(request, "school/desk.html", {"form": form, "studies": studies})


@login_required
@require_POST
def from_replay(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    # A study opens on the cards really held, which a sealed chart's are not for anyone who signs up to see.
    hand = get_object_or_404(Hand.objects.aired().filter(game__sealed=False), game=game_id, number=number)
    asked = request.POST.get("decision", "")
    decision = int(asked) if asked.isdecimal() and len(asked) < 6 else -1
    return _attempt(
        request, lambda: actions.from_hand(request.user.pk or 0, hand, decision), back=hand.get_absolute_url()
    )


@login_required
@require_POST
def grade_hand(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    hand = get_object_or_404(Hand.objects.aired(), game=game_id, number=number)
    request_grades(Hand.objects.filter(id=hand.id))
    return redirect(hand)


@login_required
@require_POST
def lock(request: HttpRequest, study_id: int) -> HttpResponse:
    study, line = _solved(request, study_id)
    here = f"?line={walk.write_line(line)}"
    texts = request.POST.getlist("range")
    return _attempt(request, lambda: actions.with_lock(study, line, texts), study.get_absolute_url() + here, here)


@login_required
@require_POST
def deal(request: HttpRequest, study_id: int) -> HttpResponse:
    study, line = _solved(request, study_id)
    back = f"{study.get_absolute_url()}?line={walk.write_line(line)}"
    return _attempt(request, lambda: actions.next_street(study, line, request.POST.get("card", "")), back)


@login_required
def study_page(request: HttpRequest, study_id: int) -> HttpResponse:
    study = get_object_or_404(Study, id=study_id, owner=request.user.pk)
    context: dict[str, Any] = {"study": study, "curve": _curve(study.curve)}
    if study.solution:
        try:
            context |= _position(request, study, study.spot())
        except InputError:
            raise Http404 from None
    return render(request, "school/study.html", context)


def _position(request: HttpRequest, study: Study, spot: Spot) -> dict[str, Any]:
    """Where the address points in the tree. A study from a replay opens on its real decision."""
    seen = actions.decisions_of(study.hand)[study.decision or 0].observation if study.hand else None
    real_line = tree.nearest_line(spot.tree, streets_of(seen)[-1].line) if seen else []
    line = walk.read_line(request.GET["line"]) if "line" in request.GET else real_line
    nodes, steps = tree.walk(spot.tree, line), []
    for depth, node in enumerate(nodes):
        goes_on = [not edge.ending or (edge.ending == "deal" and edge.stake < study.stack) for edge in node.edges]
        steps.append(walk.step(ACTORS[node.player], line, depth, labels([edge.action for edge in node.edges]), goes_on))
    context: dict[str, Any] = {"steps": steps, "line": walk.write_line(line)}
    if len(nodes) == len(line):
        return context
    strategy, real = study.strategy(spot, line), seen if line == real_line else None
    if strategy.rival_share < UNREACHED:
        return context | {"unreached": True, "actor": ACTORS[nodes[-1].player]}
    context["rare"] = strategy.rival_share < RARE_LINE
    worded, held = labels(strategy.actions), request.GET.get("hand", "".join(real.cards) if real else "")
    context |= {"actor": ACTORS[nodes[-1].player], "locked": context["line"] in study.locks, "held": held}
    try:
        if lines := _lines(strategy, held):
            if real and set(parse_cards(held)) == set(numbers(real.cards)):
                receipt, _ = decide(real, Verdict(real.seat, "solved", lines, 0), held, switched_on())
            else:
                chances, reason = best_mix(lines, study.big_blind)
                action = pick(chances, held)
                receipt = Receipt(0, "book", action, action, reason)
            plays = labels([*strategy.actions, receipt.action])[-1]
            context |= {"receipt": receipt, "plays": plays, "priced": list(zip(worded, lines, strict=True))}
    except InputError as error:
        context["receipt_error"] = str(error)
    ranges = np.zeros((len(worded), len(COMBOS)), dtype=np.float32)
    ranges[:, strategy.combos] = strategy.frequencies * strategy.reach
    return context | walk.drawn(grid_of(strategy, spot.board), worded, ranges)


def _lines(strategy: Strategy, held: str) -> tuple[Line, ...]:
    cards = parse_cards(held)
    if not cards:
        return ()
    hands = np.flatnonzero(strategy.combos == COMBO_INDEX[cards[0], cards[-1]])
    if len(cards) != 2 or not len(hands):
        raise InputError("Name two cards that are in this player's range, like AhKd.")
    priced = zip(
        strategy.actions, strategy.frequencies[:, hands[0]].tolist(), strategy.evs[:, hands[0]].tolist(), strict=True
    )
    return tuple(Line(action.verb, action.to, round(frequency, 3), ev) for action, frequency, ev in priced)


def _curve(measured: list[list[float]]) -> dict[str, Any] | None:
    """Exploitability against iterations, on a log scale from 30% of the pot down to 0.03%."""
    if not measured:
        return None
    iterations, percent = measured[-1]
    heights = (min(60, max(0, 20 * log10(30 / max(error, 1e-9)))) for _, error in measured)
    points = " ".join(f"{200 * done / iterations:.1f},{y:.1f}" for (done, _), y in zip(measured, heights, strict=True))
    return {"iterations": iterations, "percent": percent, "points": f"0,0 {points}"}


def _solved(request: HttpRequest, study_id: int) -> tuple[Study, list[int]]:
    study = get_object_or_404(Study.objects.exclude(solution=None), id=study_id, owner=request.user.pk)
    try:
        return study, walk.read_line(request.POST.get("line", ""))
    except InputError:
        raise Http404 from None


def _attempt(request: HttpRequest, begin: Callable[[], Study], back: str, query: str = "") -> HttpResponse:
    try:
        return redirect(begin().get_absolute_url() + query)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(back)
