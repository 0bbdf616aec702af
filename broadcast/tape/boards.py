"""The rows of the full-screen cards: the line-up, the standings and a player's locker."""

from collections.abc import Iterable, Sequence

from broadcast.tape import words
from broadcast.tape.edit import Row
from broadcast.tape.hands import Played, firm_loss
from broadcast.templatetags.poker import played_by, signed
from engine.log import events as ev

MOST_ROWS = 10


def line_up(hand: Played) -> tuple[Row, ...]:
    seated = [(hand.players[seat], hand.setup.stacks[seat]) for seat in sorted(hand.setup.order)]
    return tuple(Row(player.name, f"{stack:,}", played_by(player), player) for player, stack in seated)


def by_chips(stacks: Iterable[tuple[ev.Player, int]], big_blind: int) -> tuple[Row, ...]:
    ranked = sorted(((player, stack) for player, stack in stacks if stack), key=lambda one: -one[1])[:MOST_ROWS]
    return tuple(
        Row(player.name, f"{stack:,}", f"{stack / big_blind:,.0f} bb", player, round(stack / ranked[0][1], 3))
        for player, stack in ranked
    )


def standings(so_far: Sequence[Played], profits: Sequence[int] | None = None) -> tuple[Row, ...]:
    """After the last of these hands. Where stacks are reset each hand, `profits` are what counts."""
    players, last = so_far[-1].players, so_far[-1]
    if profits is not None:
        most = max(1, *map(abs, profits))
        ranked = sorted(zip(players, profits, strict=True), key=lambda one: -one[1])
        return tuple(Row(who.name, signed(won), "", who, round(max(0, won) / most, 3)) for who, won in ranked)
    fallen = sorted((place, seat) for hand in so_far for seat, place in hand.fallen.items())
    gone = [Row(players[seat].name, words.placed(place), "", players[seat], out=True) for place, seat in fallen]
    return (*by_chips(zip(players, last.stacks, strict=True), last.setup.stakes.big_blind), *gone)


def locker(so_far: Sequence[Played], player: ev.Player) -> tuple[Row, ...]:
    """What these hands say of one player."""
    sat = [(hand, seat) for hand in so_far for seat in hand.setup.order if hand.players[seat] == player]
    played, pots, shown, losses = 0, [], [], []
    for hand, seat in sat:
        acts = [acted for acted in ev.each(hand.events, ev.Acted) if acted.seat == seat]
        played += any(acted.street == "preflop" and acted.paid for acted in acts)
        won = sum(award.amount for award in ev.each(hand.events, ev.PotAwarded) if award.seat == seat)
        pots += [won] * bool(won)
        shown += [bool(won)] * any(one.seat == seat for one in hand.events if isinstance(one, ev.Shown | ev.Mucked))
        losses += [loss for frame in hand.frames if frame.subject == seat and (loss := firm_loss(frame)) is not None]
    rows = [
        Row("Hands entered", f"{played} of {len(sat)}"),
        Row("Pots won", str(len(pots)), f"the biggest {max(pots):,}" if pots else ""),
        Row("Showdowns won", f"{sum(shown)} of {len(shown)}"),
    ]
    if losses:
        rows.append(Row("EV lost", f"{sum(losses):.1f} bb", f"over {words.count(len(losses), 'graded decision')}"))
    return tuple(rows)
