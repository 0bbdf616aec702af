"""Let the audience catch up with the room. Places, points and prizes are written here, so no reader can be early."""

from django.utils import timezone

from engine.tournament.prizes import payouts
from house import bulk
from house.floor.models import Floor
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import FUND, MINT, RAKE
from house.residents.models import account_of
from house.tournaments.models import Tournament
from solver.icm import LADDER

SHARES = 3600  # Of a point, so that those who tie share theirs evenly.
ENTRY = "WHERE tournament_id = %s AND number = %s"


def air(tournament: Tournament) -> bool:
    """Call it with the tournament locked. Returns whether another round had been shown."""
    due = tournament.rounds.filter(number__gt=tournament.aired_rounds, ends_at__lte=timezone.now())
    shown = list(due.values_list("number", "hands", "placed"))
    if not shown:
        return False
    placed = [(place, round, tournament.id, entrant) for round, _, fallen in shown for entrant, place in fallen]
    bulk.repeat(f"UPDATE house_contestant SET place = %s, out_in = %s {ENTRY}", placed)
    tournament.aired_rounds, tournament.aired_hands, _ = shown[-1]
    if tournament.saved["over"] and tournament.aired_rounds == tournament.saved["rounds"]:
        _settle(tournament)
    return True


def pay_from_the_rake(prizes: list[tuple[str, int, int]], memo: str) -> None:
    """Each is a key, a resident and chips. The fund goes first, and the mint makes up a rake that runs short."""
    with book.locked():
        owed = sum(chips for _, _, chips in prizes)
        funded = min(owed, book.balance(FUND))
        sources = ("fund", FUND, funded), ("short", MINT, owed - funded - book.balance(RAKE))
        made_up = [
            Posting(f"{prizes[0][0]}:{why}", "float", source, RAKE, chips, memo)
            for why, source, chips in sources
            if chips > 0
        ]
        paid = [Posting(key, "payout", RAKE, account_of(resident), chips, memo) for key, resident, chips in prizes]
        book.post(Floor.objects.get().now, [*made_up, *paid])


def _settle(tournament: Tournament) -> None:
    places = tournament.saved["places"]
    prizes, points = payouts(places, tournament.ladder), payouts(places, [round(SHARES * one) for one in LADDER])
    # Anyone who scores may be passed a seat at the final, even in a field too small to pay them.
    results = [
        (prize, shares / SHARES, prize > 0 or shares > 0, tournament.id, entrant)
        for entrant, (prize, shares) in enumerate(zip(prizes, points, strict=True))
    ]
    bulk.repeat(f"UPDATE house_contestant SET prize = %s, points = %s, stays = %s {ENTRY}", results)
    if tournament.season_id:
        cashed = tournament.contestants.filter(prize__gt=0).values_list("number", "resident__id", "prize")
        owed = [(f"tournament:{tournament.id}:{entrant}", resident, prize) for entrant, resident, prize in cashed]
        pay_from_the_rake(owed, f"{tournament}. Tape: {tournament.digest}")
    tournament.closed_at = timezone.now()
