"""A sealed challenger takes its turn in The Machine's chair until the season closes, and then all is published."""

from typing import Any

from django.dispatch import receiver

from house.challengers.models import Challenger
from house.ledger import book
from house.residents.models import Resident
from league.games.guests import invited
from league.games.models import Game
from league.minds.kinds import Entrant


@receiver(invited)
def offer_challengers(**_: Any) -> list[Entrant]:
    return [challenger.entrant for challenger in Challenger.objects.filter(state="seated").order_by("id")]


def close_season() -> list[str]:
    """Publish every graded challenger's chart, with the cards, seeds and answers that waited on it."""
    # Imported late: this module loads with Django, and these bring the solver with them.
    from house.gate import show_answers
    from league.games import log, table

    with book.locked():
        closing = list(Challenger.objects.filter(state__in=("seated", "refused")).order_by("id"))
        Challenger.objects.filter(id__in=[one.id for one in closing]).update(state="published")
        Resident.objects.filter(challenger__in=closing).update(sealed=False)
        for challenger in closing:
            show_answers((challenger.grade or {})["run"])
        labels = [challenger.entrant.player.label for challenger in closing]
        for game_id in set(Game.objects.filter(sealed=True, seats__label__in=labels).values_list("id", flat=True)):
            opening = log.opening(game_id)
            if all(opening.players[seat].label in labels for seat in opening.sealed):  # A tuning may be sealed too.
                table.publish_charts(game_id)
    return [challenger.name for challenger in closing]
