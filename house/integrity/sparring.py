"""The league's charts against one another, in the format of the Pluribus hands: six-handed, 50/100, 100 bb."""

from collections.abc import Iterator, Mapping
from random import Random

import msgspec

from engine.charts.chart import library_text, parse_chart
from engine.charts.play import mix, pick
from engine.charts.styles import draw_style
from engine.dealer import Dealer
from engine.log import events as ev
from engine.rules.betting import BOARD_SIZES, Action
from engine.rules.structure import cash
from house.integrity.moves import Actor, Hand
from league.minds.chart import ChartMind
from league.minds.lineup import CONTROLS

SEATS, FIELD = 6, "field"
PROS = ("machine", "professor", "moose", "vera", "rose", "petey")


def charts(*names: str) -> dict[str, ChartMind]:
    texts = (library_text(name) if name in PROS else (CONTROLS / f"{name}.toml").read_text() for name in names)
    return dict(zip(names, map(ChartMind, texts), strict=True))


def name_of(chart: str) -> str:
    return parse_chart(library_text(chart)).name


def field(players: int, seed: str) -> dict[str, ChartMind]:
    """Styles such as the residents play."""
    rng = Random(seed)
    styles = (msgspec.json.encode(draw_style(rng)).decode() for _ in range(players))
    return {f"{FIELD} {number}": ChartMind(style=style) for number, style in enumerate(styles, 1)}


def spar(minds: Mapping[str, ChartMind], hands: int, seed: str, disguise: float = 0) -> Iterator[Hand]:
    """The table is drawn afresh for each hand. `disguise` moves every size at random, by up to that share."""
    rng, setup = Random(seed), cash(1).first_hand(SEATS)
    waiting = [*minds] * -(-SEATS // len(minds))
    for number in range(hands):
        seated, dealer = rng.sample(waiting, SEATS), Dealer(setup, rng.sample(range(52), 52))
        while (seat := dealer.to_act) is not None:
            betting = dealer.betting
            board, legal = dealer.board[: BOARD_SIZES[betting.street]], betting.legal()
            action = pick(mix(minds[seated[seat]].cells, betting, dealer.holes[seat], board), str(rng.random()))
            if disguise and legal.min_raise_to and legal.max_raise_to and 0 < action.to < legal.max_raise_to:
                to = round(action.to * rng.uniform(1 - disguise, 1 + disguise))
                action = Action("raise", min(max(to, legal.min_raise_to), legal.max_raise_to))
            dealer.act(action)
        actors = {seat: Actor(name, True) for seat, name in enumerate(seated)}
        yield Hand(f"{seed}:{number}", [ev.HandOpened("", "", setup), *dealer.events], actors)
