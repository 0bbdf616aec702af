"""How a lab appears at a table."""

from typing import Any

from django.dispatch import receiver

from engine.log.events import Player
from house.labs.models import Lab
from league.accounts.dataset import sponsor_wanted
from league.games.guests import invited
from league.games.models import Seat
from league.minds.kinds import KINDS, Entrant, Kind

KINDS["lab"] = Kind("house.labs.mind.LabMind", spends=True, outside=True)


def entrant(lab: Lab, **recipe: str) -> Entrant:
    label = f"{lab.model}, sponsored, seal {lab.seal[:12]}"
    return Entrant(Player(lab.name, lab.colour, lab.emblem, "lab", label), {"lab": lab.id, **recipe})


def book_entrant(lab: Lab) -> Entrant:
    player = Player(lab.name, lab.colour, lab.emblem, "chart", f"Its book alone, seal {lab.seal[:12]}")
    return Entrant(player, {"chart": lab.book}, sealed=True)


@receiver(invited)
def offer_labs(**_: Any) -> list[Entrant]:
    return [entrant(lab) for lab in Lab.objects.filter(state="seated").order_by("id")]


@receiver(sponsor_wanted)
def name_sponsor(seat: Seat, **_: Any) -> int | None:
    lab = Lab.objects.filter(id=seat.recipe["lab"]).first() if seat.mind == "lab" else None
    return lab.owner_id if lab else None
