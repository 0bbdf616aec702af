"""What the site orders by itself: a closed game's videos, an aired event's, and the stage pass after a show."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from broadcast.show.models import Show
from broadcast.tape import grading
from broadcast.tape.camera import has_gpu
from broadcast.tape.events import Event
from broadcast.tape.hands import hands_of
from broadcast.tape.highlights import best_first
from broadcast.tape.models import UNFINISHED, Video
from broadcast.tape.orders import DAY, order, video_of
from house.tournaments.models import Contestant, Tournament
from league.games.models import Game, Hand, Seat
from league.grading.models import GradeRequest

FOR_GRADES = timedelta(minutes=15)
HOUSE_MINDS = "chart", "taped", "engine", "book"  # They cost nothing, so the site plays them for ever.
MOST_SHORTS, MOST_WAITING = 3, 40


def is_due() -> bool:
    return any(waiting.exists() for waiting in (_closed_games(), _closed_events(), _held_masters()))


def order_what_is_due() -> None:
    if game := _closed_games().first():
        _order_game(game)
    if event := _closed_events().first():
        parts = Event(event).parts
        with transaction.atomic():
            for part in parts:
                order(video_of(event, "episode", part, held=_goes_to_the_stage(event)))
    for master in _held_masters():
        quality = settings.LEAGUE_STAGE_PASS.replace("auto", "standard" if has_gpu() else "draft")
        if quality == "off":
            Video.objects.filter(id=master.id).update(held=False)
        else:
            staged = order(video_of(master.source, "episode", master.cut, look="stage", quality=quality))
            if staged.state not in UNFINISHED:  # Somebody had asked for it already.
                settle_master(staged)


def settle_master(staged: Video) -> None:
    """The stage's version takes the place of the flat one, which is let out after all if the stage has failed."""
    if staged.look == "stage" and staged.kind == "episode":
        same = {name: getattr(staged, name) for name in ("game_id", "tournament_id", "cut", "number", "shape")}
        replaced = {"listed": False} if staged.state == "ready" else {}
        Video.objects.filter(look="flat", held=True, **same).update(held=False, **replaced)


def _order_game(game: Game) -> None:
    wanted = [video_of(game, "episode", held=_goes_to_the_stage(game)), video_of(game, "episode", shape="vertical")]
    try:
        hands = hands_of(game)
        best = [one.hand for one in best_first(hands) if one.earns_short][:MOST_SHORTS]
        wanted += [video_of(game, "short", shape="vertical", number=number) for number in best]
        if grading.costliest(grading.graded(hands), 1):
            wanted.append(video_of(game, "episode", "vera"))
    finally:  # A game that cannot be read then fails as a video, and does not stop the queue each time it comes up.
        with transaction.atomic():
            for video in wanted:
                order(video)


def _goes_to_the_stage(source: Game | Tournament) -> bool:
    return settings.LEAGUE_STAGE_PASS != "off" and source.shows.exclude(started_at=None).exists()


def _takes_orders() -> bool:
    return settings.LEAGUE_TAPE in ("auto", "all") and Video.objects.unfinished().count() < MOST_WAITING


def _closed_games() -> QuerySet[Game]:
    if not _takes_orders():
        return Game.objects.none()
    now, this = timezone.now(), OuterRef("id")
    shown = Q(Exists(Show.objects.filter(game=this, started_at__isnull=False)))
    grading_done = ~Exists(GradeRequest.objects.filter(game=this)) | Q(closed_at__lt=now - FOR_GRADES)
    games = (
        Game.objects.filter(closed_at__gt=now - DAY, listed=True, seed_reveal="")
        .filter(Q(kind="sit-n-go", result__endswith=" wins") | (shown & ~Q(kind="tournament")))
        .filter(Exists(Hand.objects.filter(game=this)), grading_done)
        .exclude(Exists(Video.objects.filter(game=this, cut="episode", look="flat", shape="wide")))
    )
    if settings.LEAGUE_TAPE == "all" or not Video.objects.filter(cut="episode", ordered_at__gt=now - DAY).exists():
        return games
    cared_for = Exists(Seat.objects.filter(game=this).exclude(mind__in=HOUSE_MINDS))
    return games.filter(shown | ~Q(occasion="") | cared_for)


def _closed_events() -> QuerySet[Tournament]:
    if not _takes_orders():
        return Tournament.objects.none()
    this = OuterRef("id")
    events = Tournament.objects.filter(closed_at__gt=timezone.now() - DAY, called_off=False)
    events = events.exclude(Exists(Video.objects.filter(tournament=this, kind="episode")))
    # Charts can play a whole season in a terminal in seconds, and that is a simulation.
    cared_for = Exists(Contestant.objects.filter(tournament=this).exclude(mind__in=HOUSE_MINDS))
    return events if settings.LEAGUE_TAPE == "all" else events.filter(Q(hosted=True) | cared_for)


def _held_masters() -> QuerySet[Video]:
    """Those with no version on its way to the stage, once no show is on."""
    same_source = Q(game=OuterRef("game")) | Q(tournament=OuterRef("tournament"))
    staged = Video.objects.unfinished().filter(same_source, look="stage", cut=OuterRef("cut"))
    return Video.objects.filter(~Exists(staged), ~Exists(Show.objects.filter(is_open=True)), held=True, look="flat")
