"""What the lobby offers, hour by hour."""

from typing import Literal

from msgspec import Struct

from engine.rules.structure import Stakes
from engine.tournament.format import Format, rising_blinds
from engine.tournament.prizes import prize_ladder, ticket_ladder

Game = Literal["cash", "sit-n-go", "tournament", "satellite", "freeroll"]
STAKES = {"micro": 200, "low": 1000, "mid": 4000, "high": 10_000}  # The buy-in, which at cash is 100 big blinds.
SEATS, HANDS_AN_HOUR, STACK = 6, 45, 10_000


class Offer(Struct, frozen=True):
    """A room's terms. It keeps its own copy of them."""

    name: str
    game: Game
    stake: str
    buy_in: int
    fee: int  # The rake. At cash it is a charge for the seat, so that no hand is touched.
    hours: int
    least: int  # Players, for it to run.
    most: int = SEATS
    rebuys: bool = False
    ticket: int = 0  # What a satellite's winners get: the cost of the event that it feeds.
    added: float = 0  # The share of the rake on hand that the House adds to the prizes.

    @property
    def cost(self) -> int:
        return self.buy_in + self.fee

    @property
    def one_table(self) -> bool:
        return self.game in ("cash", "sit-n-go")

    def format(self, entrants: int, pool: int, hours: int) -> Format:
        if self.game == "cash":
            hands, blinds = HANDS_AN_HOUR * hours, Stakes(self.buy_in // 200, self.buy_in // 100)
            return Format(self.buy_in, (blinds,), hands, round_limit=hands)
        survivors = max(1, pool // self.ticket) if self.ticket else 1
        return Format(STACK, rising_blinds(STACK, 4 * entrants), 10, SEATS, 30 * self.rebuys, survivors)

    def ladder(self, entrants: int, pool: int) -> list[int]:
        if self.ticket:
            return ticket_ladder(pool, self.ticket)
        return prize_ladder(pool, entrants, (entrants + 1) // 2 if self.game == "freeroll" else None)


def _event(name: str, stake: str, hours: int, most: int, rebuys: bool = False, added: float = 0) -> Offer:
    return Offer(name, "tournament", stake, STAKES[stake], STAKES[stake] // 20, hours, 4, most, rebuys, added=added)


def _tables(stake: str) -> tuple[Offer, Offer]:
    name, buy_in = stake.capitalize(), STAKES[stake]
    return (
        Offer(f"{name} cash", "cash", stake, buy_in, buy_in // 100, hours=2, least=3),
        Offer(f"{name} sit-n-go", "sit-n-go", stake, buy_in, buy_in // 40, hours=1, least=4),
    )


TABLES: dict[tuple[str, str], Offer] = {(stake, offer.game): offer for stake in STAKES for offer in _tables(stake)}
CHEAPEST = TABLES["micro", "sit-n-go"].cost  # Below this, a resident is broke.
MAIN_EVENT = _event("The Main Event", "mid", 3, 150, added=0.04)
EVENTS = {
    8: Offer("The Morning Freeroll", "freeroll", "micro", 0, 0, 2, 2, 150, added=0.01),
    17: _event("The Opener", "micro", 2, 120, rebuys=True),
    18: Offer("The Satellite", "satellite", "low", 400, 20, 2, 12, 120, ticket=MAIN_EVENT.cost),
    19: _event("The Nightly", "low", 3, 120, rebuys=True),
    20: MAIN_EVENT,
    21: _event("The High Roller", "high", 2, 60),
}


def stake_for(bankroll: int, buy_ins: int) -> str:
    """The highest stake that this bankroll covers so many times, or else the lowest."""
    return next((stake for stake in reversed(STAKES) if bankroll >= buy_ins * STAKES[stake]), "micro")
