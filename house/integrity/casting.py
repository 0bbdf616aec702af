"""Who is trained on and who is held out. It is settled by names and counts, before any play is looked at."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError, naming
from engine.files import read_text
from engine.log import events as ev
from engine.rules.structure import Stakes
from house.integrity import sparring
from house.integrity.histories import MOST_MB, hands_in
from house.integrity.moves import Actor, Hand
from house.integrity.stored import DATA

SEED, LEAST_PEOPLE = "integrity", 6
TRAINED, HELD_OUT, CONTROLS = ("machine", "professor", "moose"), ("vera", "rose", "petey"), ("random", "always-call")
SOLVERS = DATA / "solvers.phhs"  # Their solves take too long to play afresh. docs/integrity.md has the command.
DISGUISE = 0.2


class Cast(NamedTuple):
    training: list[Hand]
    people: list[Hand]  # Held out, as are all that follow.
    bots: dict[str, list[Hand]]


def cast_from(folder: Path, leave_out: str, hands: int) -> Cast:
    """People are ranked by hands played and dealt to the two sides in turn. No bot in the files is trained on."""
    real = [hand for path in _files(folder, leave_out) for hand in _read(path) if _like_ours(hand)]
    played = Counter(actor for hand in real for actor in hand.actors.values() if not actor.bot)
    ranked = sorted(played, key=lambda actor: (-played[actor], actor.name))
    if len(ranked) < LEAST_PEOPLE:
        raise InputError(
            f"{folder} has {len(ranked)} named people in six-handed, 100 bb hands. Training takes {LEAST_PEOPLE}."
        )
    trained = sparring.spar(sparring.charts(*TRAINED) | sparring.field(6, SEED), 2 * hands, f"{SEED} training")
    charts, solvers = sparring.charts(*HELD_OUT), list(map(_all_bots, _read(SOLVERS)))
    controls = sparring.spar(charts | sparring.charts(*CONTROLS), hands // 2, f"{SEED} controls")
    bots = {
        "Held-out charts": list(sparring.spar(charts, hands, f"{SEED} test")),
        "The Book and the Engine": solvers,
        "Controls": _of(controls, lambda actor: actor.name in CONTROLS),
        "Charts, sizes disguised": list(sparring.spar(charts, hands // 2, f"{SEED} disguised", DISGUISE)),
        "Pluribus": _of(real, lambda actor: actor.bot),
    }
    training = [*_of(real, set(ranked[::2]).__contains__), *trained]
    return Cast(training, _of(real, set(ranked[1::2]).__contains__), bots)


def family(actor: Actor) -> Actor:
    """The field's styles are all The Machine's chart, bent, and a seat is named for its mind and then numbered."""
    name = actor.name.rstrip(" 0123456789")
    return Actor("machine" if name == sparring.FIELD else name, True) if actor.bot else actor


def _files(folder: Path, leave_out: str) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder of PHH files.")
    return sorted(path for path in folder.rglob("*.phh*") if path.is_file() and not path.match(leave_out))


def _read(path: Path) -> list[Hand]:
    text = read_text(path, MOST_MB)
    with naming(path.name):
        return list(hands_in(text))


def _like_ours(hand: Hand) -> bool:
    setup = ev.each(hand.events, ev.HandOpened)[0].setup
    blind = setup.stakes.big_blind
    return setup.stakes == Stakes(blind // 2, blind) and setup.stacks == (100 * blind,) * sparring.SEATS


def _of(hands: Iterable[Hand], wanted: Callable[[Actor], bool]) -> list[Hand]:
    return [hand.of(wanted) for hand in hands]


def _all_bots(hand: Hand) -> Hand:
    return hand._replace(actors={seat: one._replace(bot=True) for seat, one in hand.actors.items()})
