"""What each of the remote's buttons does. A button's value is its order, and then what the order is about."""

from collections.abc import Callable
from functools import partial

from broadcast.chat import polls
from broadcast.overlay import studio
from broadcast.overlay.picture import hands_shown
from broadcast.remote.health import health_of
from broadcast.show import orders
from engine.errors import InputError
from engine.tournament.clock import Order
from house.tournaments import running
from house.tournaments.models import Tournament
from league.games import clock
from league.games import show as stage
from league.games.models import Game


def in_play() -> Game | Tournament | None:
    """What the show has on, or with no show the home page's game."""
    show = orders.current_show()
    playing = (show.game or show.tournament) if show else stage.featured()
    return playing if playing and not playing.closed_at else None


def press(button: str) -> None:
    order, _, about = button.partition(" ")
    if order not in BUTTONS:
        raise InputError("There is no such button. Load the page again.")
    BUTTONS[order](about)


def _table() -> Game:
    if not isinstance(game := in_play(), Game):
        raise InputError("No single table is in play.")
    return game


def _clock(order: Order, _: str) -> None:
    if (playing := in_play()) is None:
        raise InputError("No game is in play.")
    (running if isinstance(playing, Tournament) else clock).give_order(playing.id, order)


def _replay(which: str) -> None:
    game = _table()
    hand = studio.big_hand(game) if which == "big" else hands_shown(game).order_by("number").last()
    if hand is None:
        raise InputError("No hand has ended yet.")
    studio.replay(hand)


def _mute(name: str) -> None:
    playing = in_play()
    if not (playing and any(one.seat.name == name for one in health_of(playing))):
        raise InputError("Nobody of that name is playing.")
    studio.mute(name)


BUTTONS: dict[str, Callable[[str], object]] = {
    "start": orders.start_show,
    "stop": lambda _: orders.stop_show(),
    "dark": lambda _: orders.set_dark(True),
    "light": lambda _: orders.set_dark(False),
    "scene": orders.hold_scene,
    "replay": _replay,
    "poll": lambda _: polls.who_wins(_table()),
    "mute": _mute,
    "unmute": lambda name: studio.mute(name, muted=False),
    "booth": lambda sound: studio.mute_booth(sound == "off"),
    **{order: partial(_clock, order) for order in clock.ORDERS},
}
