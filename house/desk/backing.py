"""A broke pro may ask for a stake, and each funded pro may offer one."""

from collections.abc import Sequence

from house.desk.asking import Desk
from house.desk.models import Choice, Deal
from house.floor import fence
from house.floor.offers import CHEAPEST
from house.ledger import book
from house.ledger.book import Posting
from house.questions import Question, Reply
from house.residents.models import Resident

VERSION = "backing-1"
STAKE, FUNDED = 3000, 9000
SPLITS = range(10, 91)
TERMS = (
    f"A stake is {STAKE} chips. Each midnight the winnings first repay it, and then are split, until the backer's "
    f"share comes to another {STAKE}. If the player goes broke again, the deal ends and the backer bears the loss."
)


def seek_backing(desk: Desk, horse: Resident, pros: Sequence[Resident]) -> None:
    """The offer that leaves the horse the most is the one it takes."""
    text = f"You are broke. You may ask the other pros to stake you, or wait for the morning freeroll. {TERMS}"
    by_rules = Reply("ask", 0, "A stake is quicker than a freeroll.")
    if desk.ask(horse, "ask", Question(VERSION, text, {"ask": None, "wait": None}), by_rules).action != "ask":
        return
    # A horse's chips are not its own to lend.
    horses = set(Deal.objects.filter(ended="").values_list("horse", flat=True))
    funded = [pro for pro in pros if pro.id not in horses and book.balance(pro.account) >= FUNDED]
    offers = [offer for pro in funded if (offer := _offer(desk, pro, horse)).action == "stake"]
    if offers:
        best = min(offers, key=lambda offer: offer.amount)
        with fence.before(desk.hour):
            terms = {"backer": best.resident, "stake": STAKE, "split": best.amount, "makeup": STAKE}
            terms["mark"] = book.balance(horse.account) + STAKE
            deal, _ = Deal.objects.get_or_create(terms, horse=horse, day=desk.day)
            memo = f"At a {deal.split}% split"
            book.post(desk.hour, [Posting(f"deal:{deal.id}", "stake", deal.backer.account, horse.account, STAKE, memo)])


def reckon_deals(hour: int) -> None:
    """At midnight, with the ledger locked and nobody in a room."""
    for deal in Deal.objects.filter(ended="").select_related("horse", "backer").order_by("id"):
        horse, backer = deal.horse.account, deal.backer.account
        bankroll = book.balance(horse)
        winnings = max(0, bankroll - deal.mark)
        repaid = min(winnings, deal.makeup)
        share = (winnings - repaid) * deal.split // 100
        postings = [
            Posting(f"deal:{deal.id}:makeup:{hour}", "makeup", horse, backer, repaid),
            Posting(f"deal:{deal.id}:split:{hour}", "split", horse, backer, share),
        ]
        book.post(hour, [posting for posting in postings if posting.amount])
        deal.makeup, deal.profit = deal.makeup - repaid, deal.profit + share
        deal.mark += winnings - repaid - share
        deal.ended = "broke" if bankroll < CHEAPEST else "paid off" if deal.profit >= deal.stake else ""
        deal.save()


def _offer(desk: Desk, pro: Resident, horse: Resident) -> Choice:
    bankroll = book.balance(pro.account)
    endings = list(horse.deals_as_horse.order_by("-id").values_list("ended", flat=True)[:5])
    busted = endings.count("broke")
    record = f"Of their last {len(endings)} stakes, {busted} went broke." if endings else "It is their first time."
    text = (
        f"{horse.name} is broke and asks to be staked. {record} Your bankroll is {bankroll}. {TERMS} "
        "To stake them, give as the amount your share of the profit, in percent. They will take the lowest offer."
    )
    if bankroll >= 5 * STAKE * (1 + busted):
        by_rules = Reply("stake", 50 + 5 * busted, f"The stake is {STAKE / bankroll:.0%} of the bankroll.")
    else:
        by_rules = Reply("decline", 0, f"Too much to risk from {bankroll:,} chips.")
    return desk.ask(pro, f"back:{horse.id}", Question(VERSION, text, {"stake": SPLITS, "decline": None}), by_rules)
