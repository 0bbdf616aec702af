"""How far the picture has got. A delayed table airs each hand whole, and an overlay then takes a while to play it."""

from functools import lru_cache

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from broadcast.overlay.replay import hand_frames
from engine.log import events as ev
from league.games import feed, log
from league.games.models import Game, Hand, HandQuerySet

HANDS_FOLLOWED = 40
MOST_HANDS_WAITING = 2  # As in playback.js.


def hands_shown(game: Game) -> HandQuerySet:
    """Those whose result has been on screen. Standings, a poll or a replay made from any other would give it away."""
    hands: HandQuerySet = game.hands.on_record()
    if not game.delayed:
        return hands
    airing = log.aired(game).filter(
        seq__gte=OuterRef("last_seq"), type__in=[ev.SeedRevealed.tag(), ev.GameClosed.tag()]
    )
    latest = hands.annotate(aired_at=Subquery(airing.values("at")[:1])).order_by("-number")[:HANDS_FOLLOWED]
    queue = [(hand.number, (hand.aired_at or hand.closed_at).timestamp()) for hand in latest][::-1]
    now, free_at, shown = timezone.now().timestamp(), 0.0, queue[0][0] - 1 if queue else 0
    for at, (number, aired_at) in enumerate(queue):
        starts = max(free_at, aired_at)
        if sum(later <= starts for _, later in queue[at + 1 :]) >= MOST_HANDS_WAITING:
            continue  # The overlay leaves it out, to catch up.
        to_result, whole = _lengths_s(game.id, number)
        if starts + to_result * settings.LEAGUE_PACE > now:
            break
        free_at, shown = starts + whole * settings.LEAGUE_PACE, number
    return hands.filter(number__lte=shown)


@lru_cache(maxsize=2 * HANDS_FOLLOWED)
def _lengths_s(game_id: str, number: int) -> tuple[float, float]:
    """Until its last frame, and to the end of that frame's hold."""
    shown = hand_frames(Hand.objects.get(game=game_id, number=number))
    feed.hold_for_thoughts(shown)
    holds = [frame.hold_ms / 1000 for frame in shown]
    return sum(holds[:-1]), sum(holds)
