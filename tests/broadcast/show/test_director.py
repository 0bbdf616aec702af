import re
from datetime import timedelta
from html import unescape
from itertools import groupby

import pytest
from django.utils import timezone

from broadcast.overlay import studio
from broadcast.overlay.boards import board
from broadcast.show import bill, orders
from broadcast.show.director import director_for
from broadcast.show.models import Show
from engine.log import events as ev
from engine.log.audience import SHOW
from engine.log.verify import verify
from engine.rules.structure import Stakes, Structure
from house.seasons import running as seasons
from house.tournaments import opening, running
from league.games import clock
from league.games.exports import export
from league.games.models import Game
from league.games.table import open_game
from league.games.turns import take_turn
from league.minds.lineup import entrant_for
from tests.support.games import logged
from tests.support.seasons import short_final, time  # noqa: F401

SHORT = Structure("sit-n-go", 600, (Stakes(50, 100),), hands_per_level=100)


def watch(show, time, each_second=lambda game: None):  # noqa: F811
    """Play a show out, and return the scene and the table at each half second."""
    director, seen = director_for(show), []
    while director.direct(time.now.timestamp()):
        game = Game.objects.get(id=show.game_id)
        seen.append((studio.current().showing, game.hand_number, game.version))
        each_second(game)
        time.passes(0.5)
        take_turn(game.id, game.version)
        assert len(seen) < 2000
    return seen


def scenes(seen):
    return [scene for scene, _ in groupby(one[0] for one in seen)]


def short_show(**terms):
    game = open_game([entrant_for("always-call"), entrant_for("random")], SHORT, "show", pace=1, priced=False)
    Game.objects.update(**terms)
    return Show.objects.create(kind="sit-n-go", game=game)


@pytest.mark.parametrize("delayed", [False, True])
def test_a_knockout_is_replayed_once_it_has_been_seen_and_hides_no_play(db, time, delayed):  # noqa: F811
    show, began = short_show(delayed=delayed), time.now
    seen = watch(show, time)

    assert scenes(seen) == ["starting", "table", "replay", "table", "standings", "closing"]
    assert len({version for scene, _, version in seen if scene == "replay"}) == 1
    last_hand = show.game.hands.order_by("number").last()
    assert studio.current().replayed == last_hand
    replayed_at = began + timedelta(seconds=0.5 * [one[0] for one in seen].index("replay"))
    ended_at = show.game.events.get(seq=last_hand.last_seq).at
    # A delayed table airs a hand whole as it ends, and its audience has all of it still to watch.
    assert (replayed_at - ended_at).total_seconds() >= (8 if delayed else 2.8)


def test_a_scene_that_staff_hold_is_kept_until_they_let_go(db, time):  # noqa: F811
    show = short_show(pace=0.2)
    show.held_scene = "next"

    def let_go(game):
        show.held_scene = "" if game.closed_at else show.held_scene

    assert scenes(watch(show, time, let_go)) == ["next", "table", "standings", "closing"]


def test_a_cash_show_breaks_and_ends_between_hands(staffed, time, monkeypatch):  # noqa: F811
    monkeypatch.setattr("broadcast.show.director.BIG_POT_BB", 10**6)  # A show's deck is fresh, and may deal any pot.
    show = orders.start_show("cash")
    bill.put_on(show)
    Game.objects.update(priced=False, due_at=time.now)

    def run_the_clock(game):
        if game.version == 2 and not game.clock.break_s:
            clock.give_order(game.id, "break", break_s=8)
        if game.hand_number == 2:
            show.until = timezone.now()

    assert scenes(watch(show, time, run_the_clock)) == ["starting", "table", "break", "table", "standings", "closing"]
    game = Game.objects.get()
    assert len(logged(game, ev.HandOpened)) == len(logged(game, ev.HandClosed)) == 2
    assert verify(export(game, "jsonl", SHOW))


def test_a_season_plays_one_event_a_show_and_its_final_waits(staffed, time, short_final, settings, monkeypatch):  # noqa: F811
    monkeypatch.setattr(opening, "STACK", 300)
    settings.LEAGUE_PACE = 0
    for number in range(1, seasons.EVENTS + 1):
        assert not orders.final_is_set()
        bill.put_on(show := orders.start_show("champions"))
        director = director_for(show)
        assert director.direct(0) and studio.current().showing == "starting"
        while running.step(show.tournament_id):
            time.passes(1)
        assert not director.direct(1)
        orders.close(show.id)
        time.passes(3600)
        assert seasons.step(1) == (number == seasons.EVENTS)

    time.passes(86_400)
    assert not seasons.step(1) and orders.final_is_set() and "final comes next" in orders.refusal("champions")
    bill.put_on(show := orders.start_show("final"))
    assert show.game == seasons.current().game
    card = board("starting", str(show), None, None, studio.censor())
    assert list(map(unescape, re.findall("<h2>(.*?)</h2>", card))) == [seat.name for seat in show.game.seats.all()]
    orders.close(show.id)
    assert Game.objects.open().get() == show.game  # Closing it would reveal the sealed result.
    assert "is in play" in orders.refusal("sit-n-go")
