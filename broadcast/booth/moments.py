"""What is worth saying about the last frame of a hand so far. Nothing here can see a later one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import get_text_list

from broadcast.templatetags.poker import spelled
from engine.cards import RANKS
from engine.evaluator import RANK_WORDS
from engine.frames import Frame, SeatView

PREMIUM = ("AA", "KK", "QQ", "AK", "JJ")
BEHIND, AHEAD = 0.25, 0.7  # Chances to win.
SHORT_BB, BIG_POT_BB = 10, 40
CLEAR_LEAN = 0.65
STOCKTAKING = 4  # Hands between looks at the stacks.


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
        words |= {"cards": starting_hand(seat.cards), "holding": seat.holding or starting_hand(seat.cards)}
    if seat.chance is not None:
        words["chance"] = "about " * (not frame.chances_exact) + f"{seat.chance:.0%}"
    return {prefix + name: said for name, said in words.items()}


def starting_hand(cards: Sequence[str]) -> str:
    high, low = (RANK_WORDS[RANKS.index(card[0])] for card in cards)
    if high == low:
        return f"pocket {high}{'es' if high == 'Six' else 's'}"
    return f"{high}-{low}" + " suited" * (cards[0][1] == cards[1][1])


def _contenders(frame: Frame) -> list[SeatView]:
    """The favourite first."""
    return sorted((seat for seat in frame.seats if seat.status in ("in", "all_in")), key=lambda s: -(s.chance or 0))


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
    shortest, *_, biggest = sorted(dealt_in, key=lambda seat: seat.stack + seat.wager)
    blinds = (shortest.stack + shortest.wager) // stakes.big_blind
    if 1 < blinds <= SHORT_BB and frame.hand % (2 * STOCKTAKING):
        return Moment("short", _about(shortest, frame) | {"blinds": str(blinds)})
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
        if shares[best] >= CLEAR_LEAN and best != "check":
            return Moment("lean", {"verb": best, "share": f"{shares[best]:.0%}"})
    return Moment("price", {"call": f"{frame.to_call:,}", "odds": f"{frame.pot_odds:.0%}"}) if frame.pot_odds else None


def _action(hand: Sequence[Frame]) -> Moment | None:
    frame = hand[-1]
    assert frame.subject is not None
    seat, grade, did = frame.seats[frame.subject], frame.grade, frame.says.removesuffix(" to")
    if seat.on_instinct:
        return Moment("instinct", {"does": did})
    if seat.status == "all_in":
        return Moment("calls_off" if did == "calls" else "all_in", {})
    if grade and grade.name in ("mistake", "blunder") and frame.verdict and frame.verdict.basis != "ranges assumed":
        # A live verdict may be cut short, so it is only the solver's first opinion.
        when = "in the final grading" if frame.verdict.final else "at first sight"
        return Moment("mistake", {"does": did, "grade": grade.name, "loss": f"{grade.loss_bb:.1f}", "when": when})
    earlier = [(one.subject, one.says) for one in hand[:-1] if one.step == "action" and one.street == frame.street]
    if did == "raises":
        if frame.board:
            return Moment("check_raise" if (frame.subject, "checks") in earlier else "raise", {})
        return Moment("reraise" if any(says == "raises to" for _, says in earlier) else "open", {})
    if not frame.board or did == "checks":
        return None
    known = hand[-2].seats[frame.subject] if hand[:-1] else seat  # A fold takes the seat's chance away.
    chance, words = 0.5 if known.chance is None else known.chance, _about(known, frame)
    standing = "behind" if chance < BEHIND else "ahead" if chance > AHEAD else ""
    return Moment(f"{did}_{standing}".rstrip("_"), words)


def _board(hand: Sequence[Frame]) -> Moment:
    frame = hand[-1]
    leader, *others = _contenders(frame)
    words = _about(leader, frame) | {"dealt": spelled(" ".join(frame.board[0 if frame.street == "flop" else -1 :]))}
    if leader.chance is None or not others or leader.chance == others[0].chance:
        return Moment("board", words)
    was = hand[-2].seats[frame.seats.index(leader)].chance if hand[:-1] else None
    if was is not None and was < 0.35 and leader.chance > 0.6:
        return Moment("swing", words)
    return Moment("river" if frame.street == "river" else "ahead", words)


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
    if frame.says != "wins":
        return None
    if sum(bool(seat.won) for seat in frame.seats) > 1:
        return Moment("split", {})
    if frame.pots and frame.pots[0]:
        return None  # The rest of this pot is somebody else's.
    if len(_contenders(frame)) == 1:
        return Moment("uncontested" if frame.board else "blinds", {})
    return Moment("big_pot" if frame.amount >= BIG_POT_BB * frame.stakes.big_blind else "showdown", {})
