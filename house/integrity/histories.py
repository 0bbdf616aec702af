"""Hands from PHH files."""

from collections.abc import Collection, Iterator

from engine.errors import InputError
from engine.formats.phh_events import import_hand
from engine.formats.phh_replay import Replay, read_phh
from engine.log import events as ev
from house.integrity.moves import Actor, Hand, digest
from league.minds.mind import printable

PLURIBUS = "Pluribus"  # A program in any file, so that nobody can forget to say so.
MOST_MB = 100


def hands_in(text: str, bots: Collection[str] = ()) -> Iterator[Hand]:
    """Only hands that name their players, and that our table could have dealt. A broken hand refuses the file."""
    programs = {name.casefold() for name in (*bots, PLURIBUS)}
    for name, record in read_phh(text):
        if len(record.players) != len(record.starting_stacks):
            continue
        try:
            hand = import_hand(name, record)
        except InputError:
            Replay(name, record)  # It raises for a broken hand, and not for a straddle.
            continue
        events = [one for one in hand.events if not isinstance(one, ev.HoleCards) or one.seat in hand.known]
        names = [printable(player).strip() for player in hand.names]
        actors = {seat: Actor(player, player.casefold() in programs) for seat, player in enumerate(names) if player}
        # The key comes from the play and not its spelling, so a file saved again holds the same hands.
        cards = [sorted(one.cards) for one in ev.each(events, ev.HoleCards)]
        line = [(one.verb, one.to) for one in ev.each(events, ev.Acted)]
        stacks = ev.each(events, ev.HandOpened)[0].setup.stacks
        yield Hand(digest(repr((names, stacks, cards, line))), events, actors)
