"""What is worth saying about the last frame of a hand so far. Nothing here can see a later one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import get_text_list

from broadcast.templatetags.poker import spelled
from engine.cards import RANKS, numbers
from engine.evaluator import RANK_WORDS, strength
from engine.frames import Frame, SeatView

PREMIUM = ("AA", "KK", "QQ", "AK", "JJ")
BEHIND, AHEAD, CLOSE = 0.25, 0.7, 0.1  # Chances to win, and a gap between two.
SHORT_BB, BIG_POT_BB = 10, 40
CLEAR_LEAN, FOREGONE = 0.65, 0.95
NOTABLE_LOSS_BB = 1.5
STOCKTAKING = 6  # Hands between looks at the stacks.


class Moment(NamedTuple):
    topic: str  # A table of lines.toml,
    words: dict[str, str]  # and what fills its blanks.


def moment(hand: Sequence[Frame], before: Frame | None) -> Moment | None:
    """`before` is the last frame of the hand before, if it is known."""
    frame = hand[-1]
    words = {"pot": f"{frame.pot:,}", "amount": f"{frame.amount:,}", "street": frame.street, "hand": str(frame.hand)}
    if frame.subject is not None:
        words |= _about(frame.seats[frame.subject], frame)
    steps = {"turn": _turn, "action": _action, "board": _board, "showdown": _showdown, "award": _award}
    if frame.step == "deal":
        found = _deal(frame, before)
    else:
        found = steps[frame.step](hand) if frame.step in steps else _between(frame)
    return found and Moment(found.topic, words | found.words)


def _about(seat: SeatView, frame: Frame, prefix: str = "") -> dict[str, str]:
    """A blank that this audience cannot fill is left out, and so is every line that needs it."""
    words = {"name": seat.player.name, "stack": f"{seat.stack:,}"}
    if seat.cards:
        words |= {"cards": starting_hand(seat.cards), "holding": _holding(seat.cards, seat.holding, frame.board)}
    if seat.chance is not None and frame.street != "river":  # By then there is no chance left in it.
        words["chance"] = _chance(seat.chance, frame.chances_exact)
    return {prefix + name: said for name, said in words.items()}


def _chance(chance: float, exact: bool) -> str:
    """Rounding never makes a hand certain, or dead."""
    if 0 < min(chance, 1 - chance) <= 0.005:
        return "over 99%" if chance > 0.5 else "under 1%"
    return "about " * (not exact) + f"{chance:.0%}"


def _holding(cards: Sequence[str], made: str, board: Sequence[str]) -> str:
    """As a player names it, who takes no credit for what lies on the board."""
    if not made:
        return starting_hand(cards)
    high, low = (card[0] for card in cards)
    unpaired = high != low and not {high, low} & {card[0] for card in board}
    if unpaired and made.startswith(("high card", "a pair", "two pair", "three of")):
        return f"{RANK_WORDS[RANKS.index(high)]} high"
    return made.replace("three of a kind,", "a set of" if high == low else "trip")


def starting_hand(cards: Sequence[str]) -> str:
    high, low = (RANK_WORDS[RANKS.index(card[0])] for card in cards)
    if high == low:
        return f"pocket {high}{'es' if high == 'Six' else 's'}"
    return f"{high}-{low}" + " suited" * (cards[0][1] == cards[1][1])


def _contenders(frame: Frame) -> list[SeatView]:
    """The favourite first."""
    return sorted((seat for seat in frame.seats if seat.status in ("in", "all_in")), key=lambda s: -(s.chance or 0))


def _leads(seat: int, frame: Frame) -> bool:
    """Whether no hand still in beats this one as the board stands. A big draw can be the favourite and not lead."""
    made = {id(one): strength(numbers(one.cards + frame.board)) for one in _contenders(frame) if one.cards}
    return made.get(id(frame.seats[seat])) == max(made.values(), default=0)


def _between(frame: Frame) -> Moment:
    if frame.step == "seated":
        return Moment("welcome", {"players": str(len(frame.seats))})
    return Moment("over" if frame.subject is None else "champion", {})


def _deal(frame: Frame, before: Frame | None) -> Moment | None:
    dealt_in, stakes = _contenders(frame), frame.stakes
    if frame.hand == 1:
        return Moment("first_hand", {"players": str(len(dealt_in))})
    if before and before.stakes != stakes:
        return Moment("level", {"small": f"{stakes.small_blind:,}", "big": f"{stakes.big_blind:,}"})
    strong = [seat for seat in dealt_in if seat.cards and "".join(card[0] for card in seat.cards) in PREMIUM]
    if strong:
        other = _about(strong[1], frame, "other_") if strong[1:] else {}
        return Moment("collision" if other else "premium", _about(strong[0], frame) | other)
    if frame.hand % STOCKTAKING or frame.kind == "cash":
        return None
    shortest, *_, biggest = by_stack = sorted(dealt_in, key=lambda seat: seat.stack + seat.wager)
    blinds = (shortest.stack + shortest.wager) // stakes.big_blind
    if 1 < blinds <= SHORT_BB and frame.hand % (2 * STOCKTAKING):
        return Moment("short", _about(shortest, frame) | {"blinds": str(blinds)})
    if biggest.stack + biggest.wager - by_stack[-2].stack - by_stack[-2].wager <= stakes.ante:
        return None  # An ante has left its seat by now, and so small a lead may be none.
    return Moment("leader", _about(biggest, frame) | {"stack": f"{biggest.stack + biggest.wager:,}"})


def _turn(hand: Sequence[Frame]) -> Moment | None:
    frame = hand[-1]
    if not frame.board and not any(seat.status == "all_in" for seat in frame.seats):
        return None  # These turns go by faster than a sentence.
    if frame.verdict and frame.verdict.basis != "ranges assumed":
        shares: dict[str, float] = {}
        for line in frame.verdict.lines:
            verb = "bet" if line.verb == "raise" and not frame.opened else line.verb
            shares[verb] = shares.get(verb, 0) + line.frequency
        best = max(shares, key=shares.__getitem__)
        if best == "fold" and shares[best] >= FOREGONE and not frame.board:
            return None  # Nobody needs a solver for these.
        if shares[best] >= CLEAR_LEAN and best != "check":
            return Moment("lean", {"verb": best, "share": f"{shares[best]:.0%}"})
    return Moment("price", {"call": f"{frame.to_call:,}", "odds": f"{frame.pot_odds:.0%}"}) if frame.pot_odds else None


def _action(hand: Sequence[Frame]) -> Moment | None:
    frame = hand[-1]
    assert frame.subject is not None
    seat, did, graded = frame.seats[frame.subject], frame.says.removesuffix(" to"), _graded(frame)
    others = [one for one in _contenders(frame) if one is not seat]
    if seat.on_instinct:
        return Moment("instinct", {"does": did})
    if seat.status == "all_in":
        if graded.get("grade") == "blunder":
            return Moment("all_in_blunder", graded | {"does": "calls all in" if did == "calls" else "moves all in"})
        if did != "calls" and len(others) == 1 and 0 < others[0].stack < seat.wager - others[0].wager:
            return Moment("covers", _about(others[0], frame, "other_"))
        return Moment("calls_off" if did == "calls" else "all_in", {})
    if graded:
        return Moment("mistake", graded | {"does": did})
    earlier = [(one.subject, one.says) for one in hand[:-1] if one.step == "action" and one.street == frame.street]
    if did == "raises":
        if frame.board:
            return Moment("check_raise" if (frame.subject, "checks") in earlier else "raise", {})
        return Moment("reraise" if any(says == "raises to" for _, says in earlier) else "open", {})
    if did == "calls" and all(one.status == "all_in" for one in others):
        return Moment("calls_shove", {})
    if not frame.board or did == "checks":
        return None
    asked = hand[-2] if hand[:-1] else frame  # A fold takes the seat's chance away.
    known, leads = asked.seats[frame.subject], _leads(frame.subject, asked)
    chance = 0.5 if known.chance is None else known.chance
    standing = "_behind" if chance < BEHIND and not leads else "_ahead" if chance > AHEAD and leads else ""
    return Moment(did + standing, _about(known, frame))


def _graded(frame: Frame) -> dict[str, str]:
    """The words for a mistake that is worth a mention."""
    grade, verdict = frame.grade, frame.verdict
    if not (grade and verdict) or verdict.basis == "ranges assumed" or grade.name not in ("mistake", "blunder"):
        return {}
    words = {"grade": grade.name, "loss": f"{grade.loss_bb:.1f}"}
    # A live verdict may be cut short, so it is only the solver's first opinion.
    words["when"] = "in the final grading" if verdict.final else "at first sight"
    return words if (grade.loss_bb or 0) >= NOTABLE_LOSS_BB else {}


def _board(hand: Sequence[Frame]) -> Moment:
    frame = hand[-1]
    leader, *others = _contenders(frame)
    dealt = spelled(" ".join(frame.board)) if frame.street == "flop" else f"the {spelled(frame.board[-1])}"
    words = _about(leader, frame) | {"dealt": dealt}
    if leader.chance is None or not others or leader.chance == others[0].chance:
        return Moment("board", words)
    if leader.chance - (others[0].chance or 0) < CLOSE:
        return Moment("close", words | _about(others[0], frame, "other_"))
    was = [seat.chance or 0 for seat in (hand[-2] if hand[:-1] else frame).seats]
    own = was[frame.seats.index(leader)]
    if own < max(was) - CLOSE and own < 0.4 and leader.chance > 0.6:
        return Moment("swing", words)
    if frame.street == "river":
        return Moment("river", words)
    if leader.chance == 1 and frame.chances_exact and own < 1:
        return Moment("locked", words)
    return Moment("still" if frame.street == "turn" and own == max(was) else "ahead", words)


def _showdown(hand: Sequence[Frame]) -> Moment | None:
    frame = hand[-1]
    runners = _contenders(frame)
    if len(frame.board) == 5 or len(runners) != 2 or any(seat.last != "shows" for seat in runners):
        return None
    return Moment("race", _about(runners[0], frame) | _about(runners[1], frame, "other_"))


def _award(hand: Sequence[Frame]) -> Moment | None:
    frame = hand[-1]
    fallen = [seat for seat in frame.seats if seat.place]
    if fallen[1:]:
        return Moment("knockouts", {"names": get_text_list([seat.player.name for seat in fallen], "and")})
    if fallen:
        return Moment("knockout", _about(fallen[0], frame, "other_") | {"place": str(ordinal(fallen[0].place))})
    assert frame.subject is not None
    winner, contenders = frame.seats[frame.subject], _contenders(frame)
    if frame.says != "wins":  # The first side pot is news if another player takes the whole of it.
        whole = hand[:-1] and hand[-2].says == "wins" and not frame.pots[1]
        return Moment("side_pot", {}) if whole and winner.won == frame.amount else None
    if frame.pots and frame.pots[0]:
        return None  # The rest of this pot is somebody else's.
    if sum(bool(seat.won) for seat in frame.seats) > 1:
        return Moment("split", {})
    if len(contenders) == 1:
        actions = {one.says for one in hand if one.step == "action"}
        walked = hand[0].step == "deal" and actions == {"folds"}
        return Moment("uncontested" if frame.board else "walk" if walked else "blinds", {})
    if winner.status == "all_in" and len(contenders) == 2:
        return Moment("doubles", {})
    return Moment("big_pot" if frame.amount >= BIG_POT_BB * frame.stakes.big_blind else "showdown", {})
