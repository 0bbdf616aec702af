"""A whole hand that plays by the clock: an instant replay, or the rail's featured hand."""

from functools import lru_cache

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from broadcast.booth.censor import Censor
from broadcast.overlay.models import Studio
from broadcast.overlay.replay import replay_frames
from broadcast.seasons.rail import OnAir, in_play
from engine.frames import Frame
from engine.log.events import Player
from house.models import Tournament
from house.tournaments.record import Record
from league.games.models import Hand


class Reel(Struct, frozen=True):
    key: str
    occasion: str
    frames: list[Frame]
    starts_at: float  # On the server's clock, so a page that reloads picks it up where it has got to.
    replay: bool = False
    fallen: list[Player] = []  # The pros who have left the tournament.


def on_the_rail() -> Tournament | None:
    return next(iter(in_play()), None) or Tournament.objects.filter(hosted=True).order_by("closed_at").last()


def replay_reel(studio: Studio, censor: Censor) -> Reel | None:
    if studio.replayed_id is None:
        return None
    # Another scene's cut must not start it again.
    starts_at = studio.cut_at.timestamp() if studio.cut_at and studio.scene == "replay" else 0
    return _replay(studio.replayed_id, starts_at, censor)


@lru_cache(maxsize=2)
def _replay(hand_id: int, starts_at: float, censor: Censor) -> Reel:
    occasion = censor.text(Hand.objects.get(id=hand_id).game.occasion)
    return Reel(f"{hand_id}@{starts_at}", occasion, list(map(censor.frame, replay_frames(hand_id))), starts_at, True)


def rail_reel(tournament: Tournament, on_air: OnAir, censor: Censor) -> Reel | None:
    if not on_air.hand:
        return None
    reel = _featured(tournament.id, on_air.hand, censor)
    return replace(reel, starts_at=timezone.now().timestamp() - on_air.elapsed_ms / 1000)


@lru_cache(maxsize=2)
def _featured(tournament_id: str, number: int, censor: Censor) -> Reel:
    tournament = Tournament.objects.get(id=tournament_id)
    paced = [replace(one, hold_ms=round(one.hold_ms * tournament.pace)) for one in Record(tournament).frames(number)]
    out = tournament.contestants.filter(out_in__lte=tournament.aired_rounds).exclude(origin="field").defer("recipe")
    fallen = [one.player for one in out if censor.pro(one.player)]
    key, occasion = f"{tournament_id}:{number}", censor.text(tournament.name)
    return Reel(key, occasion, list(map(censor.frame, paced)), 0, fallen=fallen)
