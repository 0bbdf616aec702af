"""Sit a mind in the pit. Each answer is kept as it comes, so a run that stops carries on from there."""

import hashlib
from collections.abc import Callable
from functools import partial
from random import Random

import msgspec

from engine.charts.chart import machine
from engine.errors import InputError
from house.pit.games import GAMES, VERSION, Player, Spot
from house.pit.models import PitAnswer, PitRun
from house.pit.report import report
from house.questions import Reply, speaker_for
from league.minds.kinds import Entrant
from league.minds.model.trace import TROUBLES

SEED, SIZE = "house", 20
MOST_FAILURES_IN_A_ROW = 5


def sit(entrant: Entrant, size: int = SIZE, seed: str = SEED, progress: Callable[[], None] = lambda: None) -> PitRun:
    """`progress` is called after each round."""
    player, model = _player(entrant)
    fingerprint = hashlib.sha256(msgspec.json.encode((entrant.player, entrant.recipe))).hexdigest()
    terms = {"fingerprint": fingerprint, "version": VERSION, "seed": seed, "size": size}
    looks = {"name": entrant.player.name, "colour": entrant.player.colour, "emblem": entrant.player.emblem}
    run = PitRun.objects.filter(report__isnull=True, **terms).last()
    run = run or PitRun.objects.create(model=model[:200], **terms, **looks)
    kept, answers = {answer.number: answer for answer in run.answers.all()}, list[PitAnswer]()

    def put(game: str, round: int, spot: Spot) -> Reply:
        answer = kept.get(len(answers)) or _ask(run, len(answers), game, round, spot, player)
        answers.append(answer)
        _stop_if_unreachable(run, answers)
        return Reply(answer.action, answer.amount)

    for game, (deal, rounds) in GAMES.items():
        for round in range(rounds * size):
            deal(Random(f"{seed}:{game}:{round}"), partial(put, game, round))
            progress()
    run.report = msgspec.to_builtins(report(answers))
    run.save()
    return run


def _player(entrant: Entrant) -> tuple[Player, str]:
    if speaker := speaker_for(entrant):
        return lambda spot: speaker.answer(spot.question, lambda: None), speaker.model
    if entrant.player.mind == "book":
        return lambda spot: spot.best, ""
    if entrant.player.label == machine().name:
        return lambda spot: spot.by_rote, ""
    raise InputError(
        f"{entrant.player.name} has no model, and knows only poker. The pit takes model:NAME, a pro with a model, "
        "or the references `book` (best play) and `machine` (rules of thumb)."
    )


def _ask(run: PitRun, number: int, game: str, round: int, spot: Spot, player: Player) -> PitAnswer:
    reply, best = player(spot), spot.best
    answer = reply._asdict() | {"game": game, "round": round, "situation": spot.situation}
    answer["best"] = f"{best.action} {best.amount:,}" if spot.actions[best.action] else best.action
    answer["loss"] = spot.loss(reply) if reply.action else None
    return PitAnswer.objects.get_or_create(answer, run=run, number=number)[0]


def _stop_if_unreachable(run: PitRun, answers: list[PitAnswer]) -> None:
    """A bad answer is scored as one. A dead endpoint says nothing about the mind, so those decisions are put again."""
    last = answers[-MOST_FAILURES_IN_A_ROW:]
    if sum(one.how == "fallback" and one.reason in TROUBLES.values() for one in last) == MOST_FAILURES_IN_A_ROW:
        run.answers.filter(number__gte=last[0].number).delete()
        raise InputError(f"{run.name} is not answering: {last[-1].reason}. The same command will carry on from here.")
