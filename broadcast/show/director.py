"""Choose the scene from what the audience has seen, which is behind what has happened."""

from collections import deque
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from broadcast.overlay import studio
from broadcast.overlay.replay import replay_frames
from broadcast.show.models import Show
from broadcast.station.guide import now_and_next
from engine.frames import Frame
from house.tournaments.models import Tournament
from league.games import feed, log, queue, table
from league.games.models import Game, Hand

BIG_POT_BB = 40
HANDS_BETWEEN_REPLAYS, HANDS_BETWEEN_STANDINGS = 5, 15
LEAD_IN_S, STANDINGS_S, RESULT_S, SLATE_S = 10, 10, 8, 12  # At a pace of 1.
HANDS_KEPT = 3  # An overlay that is further behind than this skips a hand.
OVERTIME = timedelta(minutes=5)  # For the last hand of a show whose time is up.


class Cue(NamedTuple):
    scene: str
    starts: float
    ends: float
    hand: Hand | None = None


class Director:
    """It is told the time, in seconds. This one keeps a show with no game on air until its hour is up."""

    def __init__(self, show: Show) -> None:
        self.show, self.pace = show, settings.LEAGUE_PACE
        self.rundown: deque[Cue] = deque()
        self.home = "table"  # The scene between cues.
        self.free_at = 0.0  # When the audience will have seen all that it has been sent.
        self.off_at: float | None = None
        self.last_cut = ""

    def direct(self, now: float) -> bool:
        """Returns whether the show goes on."""
        if self.off_at is None:
            self.watch(now)
        while self.rundown and self.rundown[0].ends <= now:
            self.rundown.popleft()
        if self.off_at is not None and now >= self.off_at:
            return False
        cue = self.rundown[0] if self.rundown and self.rundown[0].starts <= now else Cue(self.home, now, now)
        if (scene := self.show.held_scene or cue.scene) != self.last_cut:
            if cue.hand and not self.show.held_scene:
                studio.replay(cue.hand)
            else:
                studio.cut_to(scene)
            self.last_cut = scene
        return True

    def watch(self, now: float) -> None:
        if self.time_is_up():
            self.off_at = now

    def time_is_up(self, overtime: timedelta = timedelta()) -> bool:
        return bool(self.show.until and self.show.until + overtime <= timezone.now())

    def line_up(self, now: float, scene: str, seconds: float, hand: Hand | None = None) -> Cue:
        starts = max(now, self.free_at, self.rundown[-1].ends if self.rundown else 0)
        self.rundown.append(Cue(scene, starts, starts + seconds, hand))
        return self.rundown[-1]

    def sign_off(self, now: float, *scenes: str) -> None:
        for scene in (*scenes, "closing", *["next"] * bool(now_and_next())):
            self.off_at = self.line_up(now, scene, (RESULT_S if scene == "table" else SLATE_S) * self.pace).ends


class TableDirector(Director):
    """It plays each frame for as long as the overlay does. Between hands it holds the deal for a replay."""

    def __init__(self, show: Show, game: Game) -> None:
        super().__init__(show)
        self.game_id, self.through, self.pace = game.id, game.aired_through, game.pace
        self.latest: Frame | None = None
        self.hand = self.standings_at = game.hands.on_record().count()
        self.replayed_at = -HANDS_BETWEEN_REPLAYS
        self.lengths_s: dict[int, float] = {}
        self.home = "table" if game.hand_number else "starting"

    def watch(self, now: float) -> None:
        game = Game.objects.defer("memory").get(id=self.game_id)
        if game.aired_through != self.through:
            self._follow(game, now)
            if (hand := game.hands.on_record().filter(number__gt=self.hand).order_by("number").last()) and self.latest:
                self.hand = hand.number
                self._between_hands(game, hand, self.latest, now)
        if game.closed_at:
            self.home = "table"
            self.sign_off(now, *["table"] * (game.kind != "cash"), "standings")  # A cash game has no winner to show.
        elif self.time_is_up(OVERTIME):
            self.sign_off(now)
        elif game.table_clock and game.clock.on_break:
            self.home = "break" if now >= self.free_at else self.home
        elif self.latest or self.home == "break":
            self.home = "table"

    def _follow(self, game: Game, now: float) -> None:
        fresh = feed.frames_since(game, game.aired_through, self.through, log.audience(game))
        if game.delayed:
            feed.hold_for_thoughts(fresh)
        for frame in fresh:
            if not (self.latest and self.latest.began == frame.began):
                seconds = frame.hold_ms / 1000 * self.pace
                self.free_at = max(self.free_at, now) + seconds
                self.lengths_s[frame.hand] = self.lengths_s.get(frame.hand, 0) + seconds
            self.latest = frame
        self.lengths_s = dict(list(self.lengths_s.items())[-HANDS_KEPT:])
        self.free_at, self.through = min(self.free_at, now + sum(self.lengths_s.values())), game.aired_through

    def _between_hands(self, game: Game, hand: Hand, frame: Frame, now: float) -> None:
        if self.time_is_up() and not game.occasion:
            table.stop_game(game.id)
            return
        if frame.hand != hand.number or self.show.held_scene or not self.pace:
            return
        knockout = any(seat.place for seat in frame.seats)
        wanted: list[tuple[str, float, Hand | None]] = []
        if knockout or (hand.pot_bb >= BIG_POT_BB and hand.number - self.replayed_at >= HANDS_BETWEEN_REPLAYS):
            wanted.append(("replay", sum(shown.hold_ms for shown in replay_frames(hand.id)) / 1000, hand))
        going_on = sum(bool(seat.stack) for seat in frame.seats) > 1 or game.kind == "cash"
        if going_on and (knockout or hand.number - self.standings_at >= HANDS_BETWEEN_STANDINGS):
            wanted.append(("standings", STANDINGS_S * self.pace, None))
        wait_s = max(0, self.free_at - now) + sum(seconds for _, seconds, _ in wanted)
        if wanted and hold_the_deal(game.id, hand.number, wait_s):
            for scene, seconds, replayed in wanted:
                self.line_up(now, scene, seconds, replayed)
                if replayed:
                    self.replayed_at = hand.number
                else:
                    self.standings_at = hand.number


class TournamentDirector(Director):
    """The rail is behind the room, and only what is on the rail moves the scene."""

    def watch(self, now: float) -> None:
        event, moment = Tournament.objects.defer("tape", "saved").get(shows=self.show), timezone.now()
        if event.closed_at or self.time_is_up():
            self.home = "rail"
            self.sign_off(now, "rail")
        elif not event.rounds.filter(airs_at__lte=moment).exists():
            self.home = "starting"
        else:
            caught_up = not event.rounds.filter(ends_at__gt=moment).exists()
            self.home = "break" if event.clock.on_break and caught_up else "rail"


def hold_the_deal(game_id: str, after_hand: int, seconds: float) -> bool:
    """Put the next deal off, so that an interlude hides no play. Returns False if it is too late."""
    with log.locked(game_id) as game:
        if game.hand_number != after_hand or game.leased_until:
            return False
        game.due_at = max(game.due_at, timezone.now() + timedelta(seconds=seconds))
        queue.next_step(game)
        return True


def director_for(show: Show) -> Director:
    if show.game_id:
        return TableDirector(show, Game.objects.get(id=show.game_id))
    return TournamentDirector(show) if show.tournament_id else Director(show)
