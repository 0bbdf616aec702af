"""The six actions of the Room contract, and what each is to the engine."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from engine.observation import Observation
from engine.rules.betting import MAX_CHIPS, Action, IllegalActionError

Amount = Annotated[int, Meta(ge=1, le=MAX_CHIPS)]


class _Move(Struct, tag_field="type", forbid_unknown_fields=True):
    pass


class Fold(_Move, tag="fold"):
    pass


class Check(_Move, tag="check"):
    pass


class Call(_Move, tag="call"):
    pass


class Bet(_Move, tag="bet"):
    amount: Amount


class Raise(_Move, tag="raise"):
    """`to` is the seat's total for the street."""

    to: Amount


class AllIn(_Move, tag="all_in"):
    pass


Move = Fold | Check | Call | Bet | Raise | AllIn


class LegalMove(Struct):
    """A bet or a raise comes with its least and most. Any other can be sent back as it is."""

    type: Literal["fold", "check", "call", "bet", "raise", "all_in"]
    min: int | UnsetType = UNSET
    max: int | UnsetType = UNSET


def legal_moves(seen: Observation) -> list[LegalMove]:
    legal = seen.legal
    moves = [LegalMove(verb) for verb in legal.actions if verb != "raise"]
    if legal.min_raise_to and legal.max_raise_to:
        moves.append(LegalMove(bet_or_raise(seen), legal.min_raise_to, legal.max_raise_to))
    return [*moves, LegalMove("all_in")] if legal.max_raise_to or _calls_for_everything(seen) else moves


def bet_or_raise(seen: Observation) -> Literal["bet", "raise"]:
    """The big blind is owed even when the ante took all that the blinds had."""
    return "raise" if seen.legal.to_call or any(chair.wager for chair in seen.table) else "bet"


def action_for(move: Move, seen: Observation) -> Action:
    wanted, legal = move.__struct_config__.tag, seen.legal
    offered = next((one for one in legal_moves(seen) if one.type == wanted), None)
    if offered is None:
        raise IllegalActionError(f"{wanted} is not open here.")
    if isinstance(move, AllIn):
        return Action("raise", legal.max_raise_to) if legal.max_raise_to else legal.passive
    if not isinstance(move, Bet | Raise):
        return legal.default if isinstance(move, Fold) else legal.passive
    action = Action("raise", move.amount if isinstance(move, Bet) else move.to)
    if legal.refusal(action):
        raise IllegalActionError(f"A {wanted} must come to between {offered.min} and {offered.max}, not {action.to}.")
    return action


def _calls_for_everything(seen: Observation) -> bool:
    """A call puts in all that this seat has, or all that any rival could match."""
    (own,) = (chair for chair in seen.table if chair.seat == seen.seat)
    deepest = max(chair.stack + chair.wager for chair in seen.table if chair is not own and chair.status != "folded")
    return 0 < min(own.stack, deepest - own.wager) <= seen.legal.to_call
