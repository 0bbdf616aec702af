"""Credit each layer with the hands it changed, and switch off one that is clearly losing."""

import logging
from statistics import fmean, stdev

from django.utils import timezone

from engine.log import events as ev
from league.games import log
from league.games.models import Hand, Seat
from league.layers.models import Credit, Layer
from solver.icm import ladder_for
from solver.layers.credit import credit
from solver.layers.decide import LAYERS

logger = logging.getLogger(__name__)
LEAST_HANDS, FLOOR_BB_PER_100 = 300, -30


def layers() -> list[Layer]:
    Layer.objects.bulk_create([Layer(name=name) for name in LAYERS], ignore_conflicts=True)
    return list(Layer.objects.all())


def switched_on() -> list[ev.Layer]:
    off = set(Layer.objects.filter(switched_on=False).values_list("name", flat=True))
    return [name for name in LAYERS if name not in off]


def switch_on(name: str) -> None:
    """A person's decision. The layer starts a fresh trial, or the same hands would switch it straight off again."""
    fresh = {"on_trial_since": timezone.now(), "hands": 0, "bb_per_100": None, "upper_bound": None}
    Layer.objects.filter(name=name, switched_on=False).update(switched_on=True, **fresh)


def file_for_credit(hand: Hand) -> None:
    receipts = ev.each((row.event for row in hand.game.events.filter(hand=hand.number, type="receipt")), ev.Receipt)
    if any(receipt.layer != "book" for receipt in receipts):
        Credit.objects.create(hand=hand)


def is_due() -> bool:
    return not Layer.objects.filter(judged_at__date=timezone.now().date()).exists()


def judge_layers() -> None:
    for row in Credit.objects.filter(bb=None, hand__in=Hand.objects.aired()).select_related("hand__game"):
        ladder = ladder_for(log.opening(row.hand.game_id).structure.played_as)
        if earned := credit(log.finished_hand(row.hand), ladder):
            row.layer, row.bb = earned
            row.save()
    for layer in layers():
        credits = Credit.objects.filter(layer=layer.name)
        if layer.on_trial_since:
            credits = credits.filter(hand__closed_at__gte=layer.on_trial_since)
        if layer.name == "tuning" and (latest := credits.order_by("hand").last()):  # Only the latest chart is on trial.
            tuning = latest.hand.game.seats.filter(mind__in=("engine", "voiced"))[0].recipe["tuning"]
            credits = credits.filter(hand__game__in=Seat.objects.filter(recipe__tuning=tuning).values("game"))
        results = [100 * (bb or 0) for bb in credits.values_list("bb", flat=True)]
        mean = fmean(results) if results else None
        upper = fmean(results) + 1.96 * stdev(results) / len(results) ** 0.5 if len(results) > 1 else None
        same_trial = Layer.objects.filter(name=layer.name, on_trial_since=layer.on_trial_since)
        same_trial.update(hands=len(results), bb_per_100=mean, upper_bound=upper, judged_at=timezone.now())
        losing = upper is not None and upper < FLOOR_BB_PER_100 and len(results) >= LEAST_HANDS
        if losing and same_trial.filter(switched_on=True).update(switched_on=False):
            logger.warning(
                "The Engine's %s layer is switched off: at best %.0f bb/100 over %d hands.", layer, upper, len(results)
            )
