"""Deal the rooms whose time is up, store their tapes, and empty their escrow."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.tapes.recorder import Recorder
from engine.tournament.director import Director
from engine.tournament.prizes import payouts
from house import bulk
from house.floor.models import escrow_of, read_terms
from house.floor.offers import Offer
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import RAKE
from house.residents.habits import read_habits
from house.residents.models import account_of, folio_of
from league import rows

DUE = "SELECT id, terms, seed, pool, ends - opens FROM house_room WHERE NOT settled AND ends <= %s"
SEATED = """
SELECT sitting.room_id, sitting.entrant, sitting.id, resident.id, resident.chart, resident.style, resident.habits
FROM house_sitting sitting JOIN house_resident resident ON resident.id = sitting.resident_id WHERE sitting.room_id IN"""


class Player(NamedTuple):
    entrant: int
    sitting: int
    resident: int
    chart: str
    style: str
    habits: str


def settle_rooms(hour: int) -> None:
    """Call it with the ledger locked."""
    due, seated = sorted(rows.select(DUE, [hour])), defaultdict(list)
    for room_id, *row in sorted(bulk.among(SEATED, [room[0] for room in due])):
        seated[room_id].append(Player(*row))
    rooms, sittings = [], []
    postings: list[Posting] = []
    for room_id, terms, seed, pool, hours in due:
        offer, players = read_terms(terms), seated[room_id]
        director = Director(offer.format(len(players), pool, hours), len(players), seed)
        recorder = Recorder(director, [folio_of(player.chart, player.style) for player in players])
        recorder.play_out(_rebuys(offer, players) if offer.rebuys else ())
        pool += offer.buy_in * sum(director.re_entries)
        won = director.stacks.tolist()
        if offer.game != "cash":
            won = payouts(director.places, offer.ladder(len(players), pool))
        digest = recorder.digest
        postings += _postings(escrow_of(room_id), offer, players, director.re_entries, won, digest)
        rooms.append((pool, director.hands, recorder.tape, digest, room_id))
        for player, rebuys, chips, place in zip(players, director.re_entries, won, director.places, strict=True):
            sittings.append((offer.cost * (1 + rebuys), chips, place, player.sitting))
    bulk.repeat(
        "UPDATE house_room SET settled = TRUE, pool = %s, hands = %s, tape = %s, digest = %s WHERE id = %s", rooms
    )
    bulk.repeat("UPDATE house_sitting SET paid = %s, won = %s, place = %s WHERE id = %s", sittings)
    book.post(hour, postings)


def _rebuys(offer: Offer, players: list[Player]) -> list[int]:
    """How many each would make, and can pay for."""
    held = book.balances([account_of(player.resident) for player in players])
    return [min(read_habits(one.habits).rebuys, held[account_of(one.resident)] // offer.cost) for one in players]


def _postings(
    escrow: str, offer: Offer, players: list[Player], rebuys: list[int], won: list[int], digest: str
) -> Iterator[Posting]:
    for player, count in zip(players, rebuys, strict=True):
        for rebuy in range(count):
            key = f"{escrow}:rebuy:{player.entrant}:{rebuy + 1}"
            yield Posting(key, "rebuy", account_of(player.resident), escrow, offer.cost)
    yield Posting(f"{escrow}:rake", "rake", escrow, RAKE, offer.fee * (len(players) + sum(rebuys)), f"Tape: {digest}")
    for player, chips in zip(players, won, strict=True):
        if chips:
            yield Posting(f"{escrow}:out:{player.entrant}", "payout", escrow, account_of(player.resident), chips)
