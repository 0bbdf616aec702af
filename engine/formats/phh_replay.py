"""Play PHH hands through the rules, to their finishing stacks or to the decision where they stop."""

from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

import msgspec
from msgspec import Struct

from engine.cards import NAMES, parse_cards
from engine.documents import read_toml
from engine.errors import InputError
from engine.evaluator import strength
from engine.rules import kernel as rules
from engine.rules.betting import BOARD_SIZES, FOLD, MAX_CHIPS, Action, Betting

MUCKED, UNSEEN = -1, 0


class Record(Struct):
    variant: str
    antes: list[Decimal]
    blinds_or_straddles: list[Decimal]
    min_bet: Decimal
    starting_stacks: list[Decimal]
    actions: list[str]
    ante_trimming_status: bool = False
    players: list[str] = []


def read_phh(text: str) -> Iterator[tuple[str, Record]]:
    """The hands of a .phhs file by name, or the one hand of a .phh file."""
    if not (document := read_toml(text, "a PHH file")):
        raise InputError("The file holds no hands.")
    is_one = "actions" in document or "variant" in document
    if is_one and any(isinstance(fields, dict) and "actions" in fields for fields in document.values()):
        raise InputError("The file holds several hands, and the first has no heading. Put one above it, like [1].")
    for name, fields in ({"1": document} if is_one else document).items():
        try:
            if isinstance(fields, dict) and fields.get("variant", "NT") != "NT":
                raise InputError(f"Hand {name} is variant {fields['variant']!r}; only no-limit hold'em (NT) is played.")
            yield name, msgspec.convert(fields, Record)
        except msgspec.ValidationError as error:
            raise InputError(f"Hand {name}: {error}.") from None


def replay_phh(text: str) -> list[dict[str, Any]]:
    return [{"hand": name, **Replay(name, record).outcome()} for name, record in read_phh(text)]


class Replay:
    def __init__(self, name: str, record: Record) -> None:
        self.board: list[int] = []
        self.holes: dict[int, list[int]] = {}
        self.mucked: list[int] = []
        self.actions: list[Action] = []
        self.gathered = False
        where = f"Hand {name}"
        try:
            steps = [action.partition("#")[0].split() for action in record.actions]
            self._open(record, [_amount(words[2]) for words in steps if words[1:2] == ["cbr"] and len(words) == 3])
            for action, words in zip(record.actions, steps, strict=True):
                where = f"Hand {name}, at {action[:40]!r}"
                self._step(words)
        except InputError as error:
            raise InputError(f"{where}: {str(error).rstrip('.')}.") from None

    def outcome(self) -> dict[str, Any]:
        betting = self.betting
        if betting.actor is not None:
            legal = betting.legal()
            amounts = {"to_call": legal.to_call, "min_raise_to": legal.min_raise_to, "max_raise_to": legal.max_raise_to}
            money = {key: None if chips is None else self._money(chips) for key, chips in amounts.items()}
            return {"actor": f"p{betting.actor + 1}", "legal": list(legal.actions), **money}
        self._gather()
        strengths = [self._strength(player) for player in range(betting.players)]
        contenders = [player for player in betting.in_hand if player not in self.mucked]
        # An unseen hand loses to a shown one; with none shown, nobody can say who won.
        if len(contenders) > 1 and (not betting.finished or max(strengths[player] for player in contenders) == UNSEEN):
            return {"actor": None, "legal": [], "waiting_for": "a showdown" if betting.finished else "the next card"}
        betting.settle(strengths)
        return {"finishing_stacks": [self._money(stack) for stack in betting.stacks]}

    def _open(self, record: Record, raises: list[Decimal]) -> None:
        amounts = [*record.starting_stacks, *record.antes, *record.blinds_or_straddles, record.min_bet, *raises]
        if not all(amount.is_finite() and amount.copy_abs() <= MAX_CHIPS for amount in amounts):
            raise InputError(f"every amount must be a known number, at most {MAX_CHIPS:,}")
        # Cash games are written in dollars and cents; the rules count in the smallest coin.
        self.coins = 1 if all(amount == int(amount) for amount in amounts) else 100
        if any(amount * self.coins % 1 for amount in amounts):
            raise InputError("an amount has more than two decimal places")
        stacks, antes, blinds = (
            [int(amount * self.coins) for amount in row]
            for row in (record.starting_stacks, record.antes, record.blinds_or_straddles)
        )
        if len(stacks) == 2:
            antes, blinds = antes[::-1], blinds[::-1]
        self.opening = stacks, antes, blinds
        dead_antes = not record.ante_trimming_status or len(set(antes)) > 1
        self.betting = Betting(stacks, antes, blinds, int(record.min_bet * self.coins), dead_antes)

    def _step(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", player, *cards] if cards:
                self._hold(self._player(player), "".join(cards))
            case ["d", "db", *cards] if cards:
                self._deal(parse_cards("".join(cards)))
            case [player, "sm"]:
                self.mucked.append(self._player(player))
            case [player, "sm", *cards]:
                self._hold(self._player(player), "".join(cards))
            case [player, "f" | "cc" as move]:
                self._act(self._player(player), move, 0)
            case [player, "cbr", amount]:
                self._act(self._player(player), "cbr", int(_amount(amount) * self.coins))
            case _:
                raise InputError("not an action of no-limit hold'em")

    def _act(self, player: int, move: str, to: int) -> None:
        betting = self.betting
        with_chips = [other for other in betting.in_hand if betting.stacks[other]]
        if betting.actor is None and move == "cc" and with_chips == [player]:
            return  # Some records have the last player with chips check, though nobody could answer a bet.
        if player != betting.actor:
            raise InputError(
                "the betting round is over" if betting.actor is None else f"it is p{betting.actor + 1}'s turn"
            )
        legal, depth = betting.legal(), rules.effective_stack(betting.state, player)
        if move == "f":
            action = FOLD
        elif move == "cc" or depth <= betting.bet < to <= betting.stacks[player] + betting.wagers[player]:
            action = legal.passive  # Sites accept a raise that nobody has the chips to answer.
        else:  # A short raise that puts every rival all in plays exactly as the minimum would.
            action = Action("raise", max(to, legal.min_raise_to or 0) if to >= depth else to)
        self.actions.append(action)
        if action == FOLD:
            rules.act(betting.state, rules.FOLD, 0)  # People do fold when they could check.
        else:
            betting.act(action)

    def _deal(self, cards: list[int]) -> None:
        betting = self.betting
        if betting.actor is not None or betting.finished:
            raise InputError(
                "the hand is over" if betting.finished else f"p{(betting.actor or 0) + 1} has still to act"
            )
        if len(self.board) + len(cards) != BOARD_SIZES[betting.street + 1]:
            raise InputError("the flop is three cards, and the turn and river one each")
        self._refuse_repeats(cards)
        self._gather()
        betting.open_round()
        self.board, self.gathered = self.board + cards, False

    def _hold(self, player: int, text: str) -> None:
        if text == "-" or "?" in text:
            return
        cards, held = parse_cards(text), self.holes.pop(player, None)
        if len(cards) != 2:
            raise InputError("a hold'em hand is two cards")
        if held and set(held) != set(cards):
            raise InputError("these are not the cards that player was dealt")
        self._refuse_repeats(cards)
        self.holes[player] = cards

    def _refuse_repeats(self, cards: list[int]) -> None:
        if repeated := set(cards) & {*self.board, *(card for hole in self.holes.values() for card in hole)}:
            raise InputError(f"{NAMES[repeated.pop()]} is dealt twice")

    def _gather(self) -> None:
        if not self.gathered:
            self.betting.close_round()
        self.gathered = True

    def _strength(self, player: int) -> int:
        if player in self.mucked:
            return MUCKED - len(self.mucked) + self.mucked.index(player)  # The last to muck was left with the pot.
        return strength(self.holes[player] + self.board) if player in self.holes and len(self.board) == 5 else UNSEEN

    def _player(self, name: str) -> int:
        players = [f"p{number + 1}" for number in range(self.betting.players)]
        if name not in players:
            raise InputError(f"there is no player {name[:20]}")
        return players.index(name)

    def _money(self, chips: int) -> float:
        return chips if self.coins == 1 else chips / self.coins


def _amount(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:
        raise InputError(f"{text[:20]!r} is not an amount") from None
