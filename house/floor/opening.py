"""Open an hour's rooms: seat whoever chose them, commit their seeds, and take the buy-ins into escrow."""

from random import Random

import msgspec

from engine import deck
from house import bulk
from house.floor.lobby import Visitor, fill_rooms
from house.floor.models import Room, Sitting, escrow_of
from house.floor.offers import EVENTS, MAIN_EVENT
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import RAKE
from house.residents.habits import read_habits
from house.residents.models import ACCOUNT, account_of
from league import rows

FREE_RESIDENTS = f"""
SELECT resident.id, account.balance, resident.habits FROM house_resident resident
JOIN house_account account ON account.name = '{ACCOUNT}' || resident.id
WHERE resident.departed IS NULL AND resident.id NOT IN (SELECT resident_id FROM house_sitting WHERE place IS NULL)
ORDER BY resident.id"""
PLANS = "SELECT resident_id, action FROM house_choice WHERE day = %s AND question = 'plan'"


def open_rooms(hour: int, seed: str, seed_chosen: bool) -> None:
    """Call it with the ledger locked."""
    last_id = rows.select("SELECT COALESCE(MAX(id), 0) FROM house_room", [])[0][0]
    filled = fill_rooms(_visitors(hour), hour % 24, Random(deck.derive(seed, f"lobby:{hour}")))
    sealed = {resident for (resident,) in rows.select("SELECT id FROM house_resident WHERE sealed", [])}
    rooms, sittings, postings = [], [], []
    for room_id, (offer, players) in enumerate(filled, last_id + 1):
        # A chosen seed may be known or guessed, and would give a sealed chart's cards away.
        chosen = seed_chosen and sealed.isdisjoint(player.id for player in players)
        room_seed = deck.derive(seed if chosen == seed_chosen else deck.fresh_seed(), f"room:{room_id}")
        escrow = escrow_of(room_id)
        commitment = deck.commitment(room_seed, "game")
        postings.append(Posting(f"{escrow}:seed", "seal", RAKE, escrow, 0, f"Room {room_id}, committed: {commitment}"))
        if added := offer.added and int(offer.added * book.balance(RAKE)):
            postings.append(Posting(f"{escrow}:added", "added", RAKE, escrow, int(added)))
        for entrant, player in enumerate(players):
            sittings.append((room_id, entrant, player.id, player.bankroll, offer.cost))
            postings.append(Posting(f"{escrow}:in:{entrant}", "buy-in", account_of(player.id), escrow, offer.cost))
        ends = min(hour + offer.hours, hour - hour % 24 + 24)  # The floor is empty at midnight, for the desk.
        terms, pool = msgspec.json.encode(offer).decode(), offer.buy_in * len(players) + added
        rooms.append((room_id, hour, ends, terms, room_seed, chosen, commitment, pool, False))
    bulk.insert(Room, ("id", "opens", "ends", "terms", "seed", "seed_chosen", "commitment", "pool", "settled"), rooms)
    bulk.insert(Sitting, ("room_id", "entrant", "resident_id", "bankroll", "paid"), sittings)
    book.post(hour, postings)


def _visitors(hour: int) -> list[Visitor]:
    plans, tickets = dict(rows.select(PLANS, [hour // 24])), _tickets(hour)
    return [
        Visitor(resident, bankroll, read_habits(habits), plans.get(resident, ""), resident in tickets)
        for resident, bankroll, habits in rows.select(FREE_RESIDENTS, [])
    ]


def _tickets(hour: int) -> set[int]:
    if EVENTS.get(hour % 24) != MAIN_EVENT:
        return set()
    satellites = [room for room in Room.objects.listed().filter(ends=hour) if room.offer.ticket]
    return set(Sitting.objects.filter(room__in=satellites, won__gte=MAIN_EVENT.cost).values_list("resident", flat=True))
