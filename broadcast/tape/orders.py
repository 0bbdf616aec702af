"""What gets made, asked or unasked. An order is a row, and the same order twice is the same row."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from broadcast.media.programs import MediaError
from broadcast.show.models import Show
from broadcast.tape import grading
from broadcast.tape.camera import has_gpu
from broadcast.tape.events import Event
from broadcast.tape.hands import Source, hands_of
from broadcast.tape.highlights import best_first
from broadcast.tape.models import Video
from broadcast.tape.render import check_programs
from engine.errors import InputError
from house.floor.models import Room
from house.tournaments.models import Contestant, Tournament
from league.games.models import Game, Hand, Seat
from league.grading.models import GradeRequest

DAY, HOUR, FOR_GRADES = timedelta(days=1), timedelta(hours=1), timedelta(minutes=15)
HOUSE_MINDS = "chart", "taped", "engine", "book"  # They cost nothing, so the site plays them for ever.
MOST_SHORTS, MOST_WAITING = 3, 40
MOST_WAITING_CLIPS, MOST_CLIPS_AN_HOUR = 4, 30


class BusyError(InputError):
    pass


def can_render() -> bool:
    try:
        check_programs()
    except MediaError:
        return False
    return True


def open_to_visitors() -> bool:
    """A cluster's web servers need not have the programs that its workers have."""
    return settings.LEAGUE_TAPE != "off" and (settings.CLUSTER or can_render())


def video_of(source: Source, kind: str, cut: str = "", **terms: object) -> Video:
    field = {Game: "game", Tournament: "tournament", Room: "room"}[type(source)]
    return Video(kind=kind, cut=cut or kind, **{field: source}, **terms)


def key(video: Video) -> str:
    sources = video.game_id, video.tournament_id, video.room_id
    return ":".join(
        str(part or "") for part in (video.cut, *sources, video.number, video.look, video.shape, video.quality)
    )


def order(video: Video, again: bool = False) -> Video:
    """`again` also starts afresh one that failed, or was pruned."""
    video.order, video.listed = key(video), video.game.listed if video.game else True
    Video.objects.bulk_create([video], ignore_conflicts=True)
    this = Video.objects.filter(order=video.order)
    if again:
        afresh = {"state": "queued", "error": "", "attempts": 0, "leased_until": None, "ordered_at": timezone.now()}
        this.filter(state__in=["failed", "pruned"]).update(**afresh)
    return this.get()


def order_clip(clip: Video) -> Video:
    """Anyone may ask, so all visitors together get only so much of the queue."""
    with transaction.atomic():
        clips = Video.objects.filter(kind="clip")
        if made := clips.filter(order=key(clip)).exclude(state__in=["failed", "pruned"]).first():
            return made
        if clips.unfinished().count() >= MOST_WAITING_CLIPS:
            raise BusyError("Other clips are being made. Try again in a minute or two.")
        if clips.filter(ordered_at__gt=timezone.now() - HOUR).count() >= MOST_CLIPS_AN_HOUR:
            raise BusyError("The studio has made all the clips it can for this hour. Try again later.")
        return order(clip, again=True)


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
            order(video_of(master.source, "episode", master.cut, look="stage", quality=quality))


def settle_master(staged: Video) -> None:
    """The stage's version takes the place of the flat one, which is let out after all if the stage has failed."""
    if staged.look == "stage" and staged.kind == "episode":
        same = {name: getattr(staged, name) for name in ("game_id", "tournament_id", "cut", "number", "shape")}
        replaced = {"listed": False} if staged.state == "ready" else {}
        Video.objects.filter(look="flat", held=True, **same).update(held=False, **replaced)


def _order_game(game: Game) -> None:
    hands = hands_of(game)
    wanted = [video_of(game, "episode", held=_goes_to_the_stage(game)), video_of(game, "episode", shape="vertical")]
    best = [one.hand for one in best_first(hands) if one.earns_short][:MOST_SHORTS]
    wanted += [video_of(game, "short", shape="vertical", number=number) for number in best]
    if grading.costliest(grading.graded(hands), 1):
        wanted.append(video_of(game, "episode", "vera"))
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
    grading_done = ~Exists(GradeRequest.objects.filter(hand__game=this)) | Q(closed_at__lt=now - FOR_GRADES)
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
    """Those with no version on the stage, once no show is on."""
    same_source = Q(game=OuterRef("game")) | Q(tournament=OuterRef("tournament"))
    staged = Video.objects.filter(same_source, look="stage", cut=OuterRef("cut"))
    return Video.objects.filter(~Exists(staged), ~Exists(Show.objects.filter(is_open=True)), held=True, look="flat")
