"""Moving in and moving out. Chips come from the mint with an arrival, and go back with a departure."""

import colorsys
from collections.abc import Sequence
from random import Random

import msgspec

from engine.charts.styles import draw_style
from house.floor.offers import CHEAPEST
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import MINT
from house.residents.habits import Habits, draw_habits
from house.residents.models import Resident, account_of
from house.residents.names import name_of
from league.minds.cast import cast

FIELD = 484
OPENING_BANKROLL = 20_000  # A pro's or a challenger's, and the middle of the field's.
GIVES_UP, RETIRES = 1 / 5, 1 / 400  # Each night's chance that a field player leaves: if broke, and if not.
PLAIN_HABITS = msgspec.json.encode(Habits()).decode()


def move_in(hour: int, arrivals: Sequence[tuple[Resident, int]]) -> None:
    """Save these residents, each with its bankroll."""
    with book.locked():
        for resident, _ in arrivals:
            resident.arrived, resident.habits = hour, resident.habits or PLAIN_HABITS
        Resident.objects.bulk_create([resident for resident, _ in arrivals])
        book.post(hour, [Posting(f"arrival:{one.id}", "arrival", MINT, one.account, chips) for one, chips in arrivals])


def generate(arrival: int) -> tuple[Resident, int]:
    """The nth field player ever to arrive, and its bankroll. It is the same in every league."""
    rng = Random(f"resident:{arrival}")
    style, habits = (msgspec.json.encode(drawn).decode() for drawn in (draw_style(rng), draw_habits(rng)))
    colour = "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(rng.random(), 0.7, 0.4)).hex()
    bankroll = round(min(OPENING_BANKROLL * rng.lognormvariate(0, 1.5), 50 * OPENING_BANKROLL) / 100 + 5) * 100
    return Resident(name=name_of(arrival), colour=colour, origin="field", style=style, habits=habits), bankroll


def fill_the_house(hour: int) -> None:
    """Bring the pros into line with the cast file, and the field up to its number."""
    arrivals = []
    for key, pro in cast().items():
        looks = {"name": pro.name, "colour": pro.colour, "emblem": pro.emblem, "chart": pro.chart_text()}
        if not Resident.objects.filter(origin="pro", cast_key=key).update(**looks):
            arrivals.append((Resident(origin="pro", cast_key=key, **looks), OPENING_BANKROLL))
    field = Resident.objects.filter(origin="field")
    ever, here = field.count(), field.filter(departed=None).count()
    move_in(hour, [*arrivals, *map(generate, range(ever, ever + FIELD - here))])


def see_off(hour: int, rng: Random) -> None:
    """At midnight, when nobody is in a room. Those who are in a season's event, or have cashed in one, stay."""
    free_to_go = Resident.objects.filter(origin="field", departed=None).exclude(contests__stays=True)
    field = list(free_to_go.order_by("id").values_list("id", flat=True))
    held = book.balances([account_of(one) for one in field])
    leaving = [one for one in field if rng.random() < (GIVES_UP if held[account_of(one)] < CHEAPEST else RETIRES)]
    Resident.objects.filter(id__in=leaving).update(departed=hour)
    accounts = {one: account_of(one) for one in leaving}
    book.post(hour, [Posting(f"departure:{one}", "departure", its, MINT, held[its]) for one, its in accounts.items()])
