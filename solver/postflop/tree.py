"""The betting tree of a heads-up spot, grown by the engine's own rules from bet sizes or from a file."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from engine.compiled import Ints
from engine.errors import InputError
from engine.rules import kernel as rules
from engine.rules.betting import CALL, CHECK, FOLD, MOVES, Action, Betting

MAX_NODES = 20_000
MAX_ACTIONS = 16
MAX_RAISES = 20
Ending = Literal["fold", "showdown", "deal"]
Place = TypeVar("Place")
Menu = Callable[[Ints, Place], list[tuple[Action, Place]]]


class Edge(NamedTuple):
    action: Action
    stake: int  # All that the actor has put in since the root, this action included.
    ending: Ending | None  # How the action ends the street, if it does.
    child: "Node | None"


class Node(NamedTuple):
    player: int  # 0 is out of position.
    edges: list[Edge]


class StreetSizes(Struct, frozen=True):
    """Bets as fractions of the pot, and raises as fractions of the pot after a call. A large one becomes all-in."""

    bets: tuple[float, ...]
    raises: tuple[float, ...] = ()
    most_raises: int = 1
    donks: bool = True  # Whether the first player may bet into the last street's aggressor.
    shoves: bool = False  # Whether all-in is open at every decision, however many raises came before.


class Round(Struct, frozen=True):
    """Where the tree starts: a street about to be bet."""

    street: int
    pot: int
    stack: int
    min_bet: int = 1


def sized_tree(
    start: Round, sizes: Sequence[StreetSizes], played: Sequence[Action] = (), forced: int = 0, slack: float = 0
) -> Node:
    """A tree with `sizes` for each street in turn, which also holds the `played` line.

    A played size within `slack` of one on the menu is read as that one. The first `forced` actions have no alternative.
    """

    def menu(state: Ints, line: Sequence[Action]) -> list[tuple[Action, Sequence[Action]]]:
        actions = _sized_actions(state, sizes[state[rules.STREET] - start.street])
        if not line:
            return [(action, ()) for action in actions]
        taken = line[0]
        if taken.verb == "raise":
            least, most = rules.raise_bounds(state, state[rules.ACTOR])
            to = min(max(taken.to, least), most)
            near = (a for a in actions if a.to and abs(a.to - to) <= slack * to and (a.to == most) == (to == most))
            taken = next(near, Action("raise", to) if most else CALL)
        # A real size takes the place of a near one, so that the two do not split a strategy between them.
        others = [a for a in actions if a.verb != taken.verb or abs(a.to - taken.to) > 0.3 * taken.to]
        return [(taken, line[1:]), *((action, ()) for action in others if len(played) - len(line) >= forced)]

    return _Grower(menu).grow(_opening(start), played)


def written_tree(start: Round, written: Any) -> Node:
    """A tree as a spot file gives it: {"p": player, "a": [[kind, to, child], ...]}, {"deal": node} or an ending."""

    def menu(state: Ints, node: Any) -> list[tuple[Action, Any]]:
        node = node.get("deal", node)
        actor, bet = int(state[rules.ACTOR]), int(state[rules.BET])
        if node["p"] != actor:
            raise InputError(f"The tree has player {node['p']} acting on player {actor}'s turn.")
        passive = {"fold": FOLD, "call": CALL} if bet else {"check": CHECK}
        most = rules.raise_bounds(state, actor)[1]
        for kind, to, _ in node["a"]:
            if kind not in passive and not (kind in ("bet", "raise") and isinstance(to, int) and bet < to <= most):
                raise InputError(f"The tree has a {kind} to {to} where the bet is {bet} and all-in is {most or bet}.")
        return [(passive.get(kind) or Action("raise", to), child) for kind, to, child in node["a"]]

    try:
        return _Grower(menu).grow(_opening(start), written)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError("The tree is malformed, or ends where a player still has to act.") from None


def walk(tree: Node, line: Sequence[int]) -> list[Node]:
    """The nodes of the first street from the root through these edges. A line that ends the street has no last node."""
    nodes = [tree]
    for step, index in enumerate(line):
        if len(nodes) <= step or not 0 <= index < len(nodes[-1].edges):
            raise InputError("That line is not in the tree.")
        edge = nodes[-1].edges[index]
        nodes += [edge.child] if edge.child and not edge.ending else []
    return nodes


def decisions(node: Node, line: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """The line to each decision of the first street."""
    yield line
    for index, edge in enumerate(node.edges):
        if edge.child and not edge.ending:
            yield from decisions(edge.child, (*line, index))


def nearest_line(tree: Node, played: Sequence[Action]) -> list[int]:
    """The edges that these actions take, each by its nearest size."""
    node, line = tree, []
    for action in played:
        gaps = [(edge.action.verb != action.verb, abs(edge.action.to - action.to)) for edge in node.edges]
        line.append(gaps.index(min(gaps)))
        node = node.edges[line[-1]].child or node
    return line


def edges_taken(tree: Node, played: Sequence[Action]) -> Iterator[Edge]:
    """The edges of `nearest_line`, for as far as the first street goes."""
    node = tree
    for index in nearest_line(tree, played):
        yield (edge := node.edges[index])
        if edge.ending or not edge.child:
            return
        node = edge.child


def follow(tree: Node, line: str) -> list[int]:
    """The edges that a typed line such as "check, bet 18" takes within the first street."""
    node, taken = tree, []
    for step in filter(None, (part.strip().lower() for part in line.split(","))):
        words = step.split()
        open_edges = {str(edge.action.to or edge.action.verb): edge for edge in node.edges if not edge.ending}
        edge = open_edges.get(words[-1])
        if edge is None or edge.child is None:
            choices = ", ".join(f"bet {name}" if name.isdigit() else name for name in open_edges) or "none"
            raise InputError(f"{step!r} does not lead to a decision on this street. Those that do: {choices}.")
        taken.append(node.edges.index(edge))
        node = edge.child
    return taken


def _opening(start: Round) -> Ints:
    betting = Betting([start.stack + start.pot, start.stack], [start.pot, 0], [0, 0], start.min_bet, True)
    for _ in range(start.street):
        betting.open_round()
    return betting.state


def _sized_actions(state: Ints, sizes: StreetSizes) -> list[Action]:
    actor, bet = state[rules.ACTOR], int(state[rules.BET])
    actions = [FOLD, CALL] if bet else [CHECK]
    least, most = rules.raise_bounds(state, actor)
    would_donk = not bet and state[rules.LEADER] > actor
    if most and state[rules.RAISES] <= sizes.most_raises and (sizes.donks or not would_donk):
        pot = rules.pot(state) + rules.to_call(state, actor)
        chip = max(1, int(state[rules.BIG_BLIND]) // 10)
        totals = {max(least, bet + chip * round(pot * size / chip)) for size in (sizes.raises if bet else sizes.bets)}
        actions += [Action("raise", to) for to in {most if to > 0.7 * most else to for to in totals}]
    if most and sizes.shoves and Action("raise", most) not in actions:
        actions.append(Action("raise", most))
    return actions


class _Grower:
    def __init__(self, menu: Menu[Any]) -> None:
        self.menu = menu
        self.nodes = 0

    def grow(self, state: Ints, place: Any) -> Node:
        self.nodes += 1
        if self.nodes > MAX_NODES or state[rules.RAISES] > MAX_RAISES:
            raise InputError(f"The tree is past the limit of {MAX_NODES:,} nodes or {MAX_RAISES} raises a street.")
        offered = sorted(self.menu(state, place), key=lambda offer: (MOVES[offer[0].verb], offer[0].to))
        if not 1 <= len({action for action, _ in offered}) == len(offered) <= MAX_ACTIONS:
            raise InputError(f"A node of the tree needs 1 to {MAX_ACTIONS} different actions.")
        actor = int(state[rules.ACTOR])
        return Node(actor, [self._follow(state.copy(), actor, *offer) for offer in offered])

    def _follow(self, state: Ints, actor: int, action: Action, place: Any) -> Edge:
        rules.act(state, MOVES[action.verb], action.to)
        stake = int(state[rules.STAKE + actor])
        if action.verb == "fold":
            return Edge(action, stake, "fold", None)
        if state[rules.ACTOR] != rules.NOBODY:
            return Edge(action, stake, None, self.grow(state, place))
        if state[rules.STREET] == rules.RIVER or not state[rules.STACK]:
            return _run_out(action, stake, rules.RIVER - state[rules.STREET])
        rules.close_round(state)
        rules.open_round(state)
        return Edge(action, stake, "deal", self.grow(state, place))


def _run_out(action: Action, stake: int, cards: int) -> Edge:
    """After an all-in each street is two forced checks, which the solver stores nothing for."""
    if not cards:
        return Edge(action, stake, "showdown", None)
    second = Node(1, [_run_out(CHECK, stake, cards - 1)])
    return Edge(action, stake, "deal", Node(0, [Edge(CHECK, stake, None, second)]))
