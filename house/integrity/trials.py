"""Rebuild both models, and then measure them on actors that they never met."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np

from house.integrity import casting, detector, look, stored, training
from house.integrity.gates import best_rule
from house.integrity.matching import Drawn, draw, labelled
from house.integrity.moves import Actor, Pool, digest, only, pooled
from house.integrity.scoring import Numbers, score, weights_for
from house.integrity.tells import Tell, measured, records
from solver.intervals import Figure

RESAMPLES, ITEMS_EACH = 500, 150
TOGETHER, PARTS = "Held-out league bots", ("Held-out charts", "The Book and the Engine")
Scorer = Callable[[Sequence[Drawn]], Numbers]
Records = dict[Actor, list[Tell]]


def rebuild(folder: Path, leave_out: str, hands: int, out: Path) -> dict[str, Any]:
    cast = casting.cast_from(folder, leave_out, hands)
    # Only hands that a corpus may hold, so that no live window has a decision that our detector has learnt.
    taught = training.by_family(only("corpus", pooled(cast.training)))
    fitted = training.fit_detector(taught), training.fit_look(records(cast.training))
    model = stored.Model(1, f"league-{digest(msgspec.json.encode(fitted).decode())[:8]}", *fitted)
    stored.save(model, out)

    rule, baseline = _baseline(training.items_from(taught))
    scorers: dict[str, Scorer] = {
        "detector": lambda items: detector.risks((one.decisions for one in items), model.detector),
        "baseline": baseline,
        "constant": lambda items: np.full(len(items), 0.5),
    }
    people, pools = pooled(cast.people), {name: training.by_family(pooled(its)) for name, its in cast.bots.items()}
    pools = {TOGETHER: pools[PARTS[0]] | pools[PARTS[1]], **{name: pools[name] for name in (*PARTS, "Pluribus")}}
    honest, bots = records(cast.people), {name: records(its) for name, its in cast.bots.items()}
    bots = {TOGETHER: bots[PARTS[0]] | bots[PARTS[1]], **bots}
    tried = {name: honest | its for name, its in bots.items() if its} | {
        "League bots, no cards shown": _with(honest | bots[TOGETHER], spot=None, by_the_book=None),
        "League bots, as if by the size buttons": honest | _with(bots[TOGETHER], on_button=True),
    }
    return {
        "model": model.name,
        "file": str(out),
        "trained_on": sorted(actor.name for actor in taught),
        "held_out_people": sorted(actor.name for actor in people),
        "baseline": rule,
        "detector": {name: _rewards(_items(people | pool), scorers) for name, pool in pools.items() if pool},
        "look": {name: _recalls(its, model.look) for name, its in tried.items()},
        "flagged": {
            actor.name: _flags(tells, model.look)
            for actor, tells in sorted((honest | bots[TOGETHER] | bots["Controls"] | bots["Pluribus"]).items())
        },
    }


def _items(pool: Pool) -> list[Drawn]:
    people, bots = (sum(actor.bot == bot for actor in pool) for bot in (False, True))
    return draw(pool, people * ITEMS_EACH, ITEMS_EACH * max(1, people // bots), Random(casting.SEED))


def _baseline(items: list[Drawn]) -> tuple[str, Scorer]:
    """The best one-count rule in training, which answers with the share of bots that it found on each side."""
    (_, rule), (labels, weights) = best_rule(items), labelled(items)
    says = rule.says(items) > 0.5
    no, yes = (float(weights[side] @ np.array(labels)[side] / weights[side].sum()) for side in (~says, says))
    return str(rule), lambda others: np.where(rule.says(others) > 0.5, yes, no)


def _rewards(items: list[Drawn], scorers: dict[str, Scorer]) -> dict[str, Any]:
    actors, (labels, weights) = [one.actor for one in items], labelled(items)
    said, bots, resamples = {name: one(items) for name, one in scorers.items()}, np.array(labels), _resamples(actors)

    def reward(name: str) -> Callable[[Any, Numbers], float]:
        return lambda at, shares: score(said[name][at], bots[at], shares).reward

    ours, simple = reward("detector"), reward("baseline")
    statistics = {name: reward(name) for name in said} | {"lead": lambda *one: ours(*one) - simple(*one)}
    figures = {name: _figure(statistic, weights, resamples) for name, statistic in statistics.items()}
    figures["noise"] = noise(labels, weights)
    return {"items": len(items), **figures, "parts": score(said["detector"], bots, weights)}


def noise(labels: list[int], weights: Numbers) -> Figure:
    """What random scores earn: their mean, and the middle 95% of them."""
    rng = np.random.default_rng(0)
    rewards = [score(rng.random(len(labels)), labels, weights).reward for _ in range(RESAMPLES)]
    mean, low, high = np.round([np.mean(rewards), *np.quantile(rewards, [0.025, 0.975])], 3).tolist()
    return Figure(mean, len(labels), low, high)


def _recalls(found: Records, model: stored.LookModel) -> dict[str, Any]:
    """The recall at 5% reads its threshold off these people. The flag's threshold was fixed in training."""
    rows = [(casting.family(actor), away) for actor, tells in found.items() for away in _distances(tells, model)]
    actors, distances = [actor for actor, _ in rows], np.array([away for _, away in rows])
    bots = np.array([actor.bot for actor in actors])
    weights, resamples = weights_for(bots.astype(int).tolist(), actors), _resamples(actors)
    flagged = distances > model.flag_at
    statistics: dict[str, Callable[[Any, Numbers], float]] = {
        "recall_at_fpr_05": lambda at, shares: score(distances[at], bots[at], shares).recall_at_fpr_05,
        "bots_flagged": lambda at, shares: float(2 * shares @ (flagged & bots)[at]),
        "people_flagged": lambda at, shares: float(2 * shares @ (flagged & ~bots)[at]),
    }
    figures = {name: _figure(statistic, weights, resamples) for name, statistic in statistics.items()}
    return {"bot_stretches": int(bots.sum()), "people_stretches": int((~bots).sum()), **figures}


def _with(found: Records, **change: Any) -> Records:
    return {actor: [tell._replace(**change) for tell in tells] for actor, tells in found.items()}


def _distances(tells: list[Tell], model: stored.LookModel) -> list[float]:
    return [look.distance(look.excess(measured(stretch), model.norms)) for stretch in look.stretches(tells)]


def _flags(tells: list[Tell], model: stored.LookModel) -> dict[str, Any]:
    whole = look.report(tells, model)
    return {"stretches": len(whole.stretches), "flagged": sum(on for _, on in whole.stretches), "record": whole.flagged}


def _resamples(actors: Sequence[Actor]) -> list[tuple[Any, Numbers]]:
    """Actors are drawn again within each class, and then each one's items: one person's items are much alike."""
    rng = np.random.default_rng(0)
    rows = {actor: np.flatnonzero([one == actor for one in actors]) for actor in dict.fromkeys(actors)}
    classes = [side for bot in (False, True) if (side := [rows[actor] for actor in rows if actor.bot == bot])]
    found = []
    for _ in range(RESAMPLES):
        drawn = [(side[at], len(side)) for side in classes for at in rng.integers(len(side), size=len(side))]
        shares = [np.full(len(its), 1 / (2 * peers * len(its))) for its, peers in drawn]
        found.append((np.concatenate([rng.choice(its, len(its)) for its, _ in drawn]), np.concatenate(shares)))
    return found


def _figure(statistic: Callable[[Any, Numbers], float], weights: Numbers, resamples: list[Any]) -> Figure:
    low, high = np.quantile([statistic(*one) for one in resamples], [0.025, 0.975]).round(3).tolist()
    return Figure(round(statistic(slice(None), weights), 3), len(weights), low, high)
