"""From a hand to its decisions as a detector may see them: our position groups and size buckets."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from engine.log import events as ev
from engine.observation import retrace
from engine.rules.betting import Betting
from house.integrity.contract import ActionType, Decision, Position, Size

Use = Literal["live", "corpus"]
GROUPS: dict[str, Position] = {"SB": "blinds", "BB": "blinds", "CO": "late", "BTN": "late"}
BUCKETS: dict[Size, float] = {"third_pot_or_less": 3 / 8, "half_pot": 5 / 8, "three_quarter_pot": 7 / 8, "pot": 9 / 8}


class Actor(NamedTuple):
    name: str
    bot: bool
    owner_id: int | None = None  # The account whose consent its play rests on.


class Hand(NamedTuple):
    key: str  # The same whenever this hand is read.
    events: Sequence[ev.Event]
    actors: dict[int, Actor]  # By seat. The other seats' play is not used.
    defaulted: Collection[int] = ()  # Which of its actions the table played for a seat that gave no answer.

    def of(self, wanted: Callable[[Actor], bool]) -> "Hand":
        return self._replace(actors={seat: actor for seat, actor in self.actors.items() if wanted(actor)})

    def actions(self) -> Iterator[tuple[int, Actor, ev.Acted, Betting]]:
        """Each of the actors' own actions, with its number and the betting just before it."""
        setup, history = ev.each(self.events, ev.HandOpened)[0].setup, ev.each(self.events, ev.Acted)
        for number, (betting, acted) in enumerate(retrace(setup, history, history[-1].street) if history else ()):
            if acted and acted.seat in self.actors and number not in self.defaulted:
                yield number, self.actors[acted.seat], acted, betting


class Move(NamedTuple):
    key: str
    use: Use
    decision: Decision


Pool = dict[Actor, list[Move]]


def pooled(hands: Iterable[Hand]) -> Pool:
    pool: Pool = defaultdict(list)
    for hand in hands:
        positions, use = ev.each(hand.events, ev.HandOpened)[0].setup.positions, use_of(hand.key)
        for number, actor, acted, betting in hand.actions():
            key = digest(f"{hand.key}:{number}:{actor.name}")
            pool[actor].append(Move(key, use, _decision(acted, betting, positions[acted.seat])))
    return dict(pool)


def use_of(hand_key: str) -> Use:
    """Half of all hands may be published and half kept for live windows. A hand never changes sides."""
    return "corpus" if int(digest(hand_key), 16) % 2 else "live"


def only(use: Use, pool: Pool, spent: Collection[str] = ()) -> Pool:
    """The moves on one side, each once, though its hand was imported or dealt twice."""
    return {
        actor: list({move.key: move for move in moves if move.use == use and move.key not in spent}.values())
        for actor, moves in pool.items()
    }


def pot_share(acted: ev.Acted, betting: Betting) -> float:
    """What a bet or raise adds, as a share of the pot after calling."""
    return (acted.to - betting.bet) / (betting.pot + betting.legal().to_call)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _decision(acted: ev.Acted, betting: Betting, position: str) -> Decision:
    action: ActionType = acted.verb
    size: Size = "not_applicable"
    if acted.action.to and acted.all_in:
        action = size = "all_in"
    elif acted.action.to:
        share = pot_share(acted, betting)
        size = next((bucket for bucket, most in BUCKETS.items() if share <= most), "overbet")
    faced = acted.verb in ("fold", "call") or betting.legal().to_call
    group = GROUPS.get(position, "early")
    return Decision(1, acted.street, group, "facing_bet" if faced else "no_call", action, size, acted.all_in)
