from functools import cache

import msgspec

from broadcast.booth.censor import Censor, usual_words
from engine.frames import frames
from engine.log.audience import SHOW
from engine.log.events import HandOpened, Player
from engine.rules.structure import sit_n_go
from league.minds.cast import cast
from solver.equity import with_win_chances
from tests.support.hands import opening_for, random_game, recorded

PROS = [Player(pro.name, pro.colour, pro.emblem, "chart", pro.name) for pro in cast().values()]


def usual_censor(muted=()):
    return Censor(usual_words(), muted, cast().values())


def framed(opening, events, audience=SHOW):
    opening = msgspec.structs.replace(opening, players=tuple(PROS[: len(opening.players)]))
    return list(frames(enumerate([opening, *events], 1), audience))


def hand_frames(dealer, audience=SHOW):
    return framed(opening_for(len(dealer.stacks)), with_win_chances(recorded(dealer)), audience)


@cache
def night(seed):
    """The frames of a wild sit-n-go among the pros."""
    opening, *events = random_game(sit_n_go(), 6, str(seed))
    starts = [at for at, event in enumerate(events) if isinstance(event, HandOpened)]
    hands = [events[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return framed(opening, [event for hand in hands for event in with_win_chances(hand)])
