"""Midnight at the desk: the broke look for a backer, and then each pro plans its day."""

from house.desk.asking import Desk
from house.desk.backing import seek_backing
from house.desk.models import Deal
from house.floor.offers import CHEAPEST, TABLES, stake_for
from house.ledger import book
from house.questions import Question, Reply
from house.residents.models import Resident

VERSION = "desk-1"


def hold_desk(hour: int, with_models: bool) -> None:
    desk, pros = Desk(hour, with_models), list(Resident.objects.filter(origin="pro").order_by("id"))
    for pro in pros:
        if book.balance(pro.account) < CHEAPEST:
            seek_backing(desk, pro, pros)
    for pro in pros:
        if (bankroll := book.balance(pro.account)) >= CHEAPEST:
            desk.ask(pro, "plan", _question(pro, bankroll), _by_rules(pro, bankroll, desk.day))


def _question(pro: Resident, bankroll: int) -> Question:
    offers = {f"{stake} {game}": offer for (stake, game), offer in TABLES.items() if offer.cost <= bankroll}
    nets = [sitting.net for sitting in pro.sittings.order_by("-id")[:20]]
    deal = Deal.objects.filter(horse=pro, ended="").first()
    lines = [
        f"Your bankroll is {bankroll} chips, and it carries over. Choose where to play today: about eight sittings.",
        *[f"Your last {len(nets)} sittings came to {sum(nets):+}."] * bool(nets),
        *(
            [f"You are staked, and owe {deal.makeup} in makeup; then {deal.split}% goes to your backer."]
            if deal
            else []
        ),
        *(f"{name}: {offer.buy_in} to sit, and a fee of {offer.fee}." for name, offer in offers.items()),
        "You may also enter evening tournaments up to the stake you choose. Going broke means the morning freeroll.",
    ]
    return Question(VERSION, "\n".join(lines), dict.fromkeys([*offers, "rest"]))


def _by_rules(pro: Resident, bankroll: int, day: int) -> Reply:
    stake, game = stake_for(bankroll, pro.rules.buy_ins), ("cash", "sit-n-go")[(day + pro.id) % 2]
    buy_ins = bankroll // TABLES[stake, game].buy_in
    return Reply(f"{stake} {game}", 0, f"{bankroll:,} chips cover {buy_ins:,} {stake} buy-in{'s' * (buy_ins != 1)}.")
