"""A league with a past: a sample of each kind of play, copies of it, and the addresses that show them."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from io import StringIO
from pathlib import Path

import msgspec
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from benchmarks.copies import GameMould, copy_match, copy_run, copy_season
from broadcast.show.models import OVER, Show
from broadcast.tape.models import Video
from engine import deck
from engine.dealer import CommittedHand, hand_id
from engine.log import chain
from engine.log import events as ev
from engine.rules.structure import Structure, cash, sit_n_go
from house.models import Season, Tournament
from league.backups.tables import count_on
from league.games import log, table
from league.games.models import Game, Hand
from league.games.turns import take_turn
from league.grading import jobs
from league.grading.models import GradeRequest
from league.minds.lineup import entrant_for
from league.rooms.config import RoomConfig
from league.rooms.models import Place, Room
from league.terminal.command import prepare_database
from school.bench.models import Run
from school.credentials.models import Line, Night
from school.credentials.nightly import tally_record
from school.matches.models import Match
from solver.book.grading import Graded, decisions
from solver.book.verdicts import first_verdict
from tests.support.routes import routes

SIX = "professor", "rose", "moose", "petey", "machine", "random"
OWNER, YEAR = "archivist", timedelta(days=365)
SHARES = {"sitngo": 0.6, "cash": 0.1, "room": 0.09, "person": 0.01}  # Of the hands, in games of the usual length.
LONG = {"cash": 0.1, "person": 0.05, "room": 0.05}  # And in one game each, the latest of all.
DOWNLOADS = "/export/", "/decisions.", ".jsonl", "/card.jpg"


def run(*arguments: object) -> None:
    call_command(*map(str, arguments), "--json", stdout=StringIO())


def play_sample(hands: int) -> None:
    """One game of each kind. Charts play every seat, and the owner is given hers afterwards."""
    owner = User.objects.create_superuser(OWNER)
    play("cash", SIX, cash(hands), graded_every=1)
    play("sitngo", SIX, sit_n_go(5 * hands), graded_every=jobs.CHART_SAMPLE)
    person = play("person", SIX[:3], cash(hands), graded_every=1, listed=False)
    person.seats.filter(number=0).update(owner=owner, mind="person")
    terms = RoomConfig(2, 2, 10_000, 50, 100, "simulation", visibility="public")
    game = play("room", SIX[:2], cash(hands), graded_every=1, seed_reveal="on_close")
    game.seats.filter(number=0).update(owner=owner, mind="remote")
    fields = {"terms": msgspec.to_builtins(terms), "listed": True, "clock_s": 30, "graded": True}
    room = Room.objects.create(id=game.id, game=game, host=owner, **fields)
    for seat in game.seats.values("number", "owner_id", "name", "colour", "emblem", "mind", "label"):
        Place.objects.create(room=room, **seat)


def play(name: str, minds: tuple[str, ...], structure: Structure, graded_every: int, **terms: object) -> Game:
    """Each grade is from the decision's first verdict, since a final one may cost a flop's solve."""
    entrants = list(map(entrant_for, minds))
    game = table.open_game(entrants, structure, name, game_id=name, seed_chosen=False, **terms)
    while not game.closed_at:
        game = take_turn(game.id, game.version)
    for hand in game.hands.all():
        if hand.number % graded_every == 0:
            made = decisions(structure.kind, log.finished_hand(hand))
            jobs.store(hand, [Graded(one, replace(first_verdict(one.observation), final=True)) for one in made])
    GradeRequest.objects.filter(hand__game=game).delete()
    return game


def grow(hands: int) -> None:
    """Add about so many table hands, spread over the last year, with a show and a video for some of the games."""
    tally_record()
    moulds, had = {name: GameMould(Game.objects.get(id=name)) for name in SHARES}, Game.objects.count()
    copies = {name: max(1, round(share * hands / moulds[name].length)) for name, share in SHARES.items()}
    plan = sorted((at, name) for name, count in copies.items() for at in _moments(count))
    with transaction.atomic():
        for number, (at, name) in enumerate(plan, had):
            moulds[name].pour(game := f"{name}{number}", at)
            if name == "sitngo" and number % 2 == 0:
                Show.objects.create(
                    kind="sit-n-go", state=OVER, is_open=False, game_id=game, started_at=at, ended_at=at
                )
                video = {"kind": "episode", "cut": "episode", "state": "ready", "seconds": 1800, "has_rerun": True}
                Video.objects.create(order=game, title=game, game_id=game, ordered_at=at, ready_at=at, **video)
        for name, share in LONG.items():
            times = max(2, round(share * hands / moulds[name].length))
            moulds[name].pour(f"long-{name}{had}", timezone.now(), times)
        ungraded = Hand.objects.filter(game__kind="sit-n-go", number__endswith="5", grade_request=None)
        waiting = ungraded.values("id", "game")
        requests = (GradeRequest(hand_id=one["id"], game_id=one["game"], every_seat=True) for one in waiting)
        GradeRequest.objects.bulk_create(requests, 500)
        count_on([Hand])


def grow_the_rest(seasons: int, runs: int, matches: int) -> None:
    with transaction.atomic():
        copy_season(Season.objects.last(), _moments(seasons))
        copy_run(Run.objects.filter(label__contains="Machine").latest("started_at"), _moments(runs), minds=40)
        copy_match(Match.objects.latest("started_at"), _moments(matches))


def for_exports(hands: int, log_path: str) -> None:
    """Half of the hands in one game and half in short ones, and a log to verify."""
    prepare_database()
    Night.objects.create(id=1, tallied_at=timezone.now())  # Or a server would begin by tallying them.
    mould = GameMould(play("cash", SIX, cash(20), graded_every=1))
    mould.pour("long", timezone.now(), hands // 40)
    for number in range(hands // 40):
        mould.pour(f"short{number}", timezone.now())
    _write_log(Path(log_path), 2 * hands)


def _write_log(path: Path, hands: int) -> None:
    """A long game that verifies, which a multiplied one does not."""
    structure, players = cash(hands), tuple(ev.Player(name, "#ffffff", "spark", "chart", "Calls") for name in "AB")
    seq, last_hash = 0, chain.GENESIS

    def write(*events: ev.Event) -> None:
        nonlocal seq, last_hash
        for event in events:
            link = chain.link(last_hash, seq := seq + 1, event)
            file.write(link.line("2027-01-01T00:00:00+00:00", False))
            last_hash = link.hash

    with path.open("w") as file:
        write(ev.GameOpened(ev.LOG_VERSION, "long", players, structure, deck.commitment("seed", "game"), True))
        setup = structure.first_hand(2)
        while setup:
            hand = CommittedHand(structure, setup, deck.hand_seed("seed", hand_id(setup)))
            while not hand.dealer.over:
                hand.dealer.act(hand.dealer.betting.legal().default)
            write(*hand.events)
            setup = structure.next_hand(setup, hand.dealer.stacks, 1)
        write(ev.MasterSeedRevealed("seed"), ev.GameClosed("finished"))


def _moments(count: int) -> list[datetime]:
    return [timezone.now() - YEAR * (count - number) / count for number in range(count)]


def long_game(kind: str) -> Game:
    return Game.objects.filter(id__startswith=f"long-{kind}").latest("opened_at")


def addresses() -> list[str]:
    """Every route but the downloads. Some of these are not found, or take no GET."""
    games = [*map(long_game, LONG), Game.objects.get(id="sitngo")]
    events = Tournament.objects.order_by("-aired_hands").values_list("id", flat=True)
    blanks = {
        "game_id": [game.id for game in games],
        "room_id": [games[2].id, 1],
        "tournament_id": events[:1],
        "run_id": Run.objects.values_list("id", flat=True)[:1],
        "match_id": Match.objects.values_list("id", flat=True)[:1],
        "line_id": Line.objects.values_list("id", flat=True)[:1],
        "video_id": Video.objects.values_list("id", flat=True)[:1],
        "key": ["rose"],
    }
    found = [path for path in routes(blanks) if not any(mark in path for mark in DOWNLOADS)]
    return list(dict.fromkeys([*found, *_deep(games)]))


def _deep(games: list[Game]) -> Iterator[str]:
    """The far ends of the lists, and their filters."""
    for sort in ("", "pot", "loss"):
        yield f"/hands/?sort={sort}"
        yield f"/hands/?sort={sort}&after=cash.2"
        yield f"/hands/?sort={sort}&before=cash.2"
    for game in games:
        middle = game.hand_number // 2
        for sort in ("", "pot", "loss"):
            yield f"/games/{game.id}/?sort={sort}&after={game.id}.{middle}"
        yield f"/games/{game.id}/hands/{middle}/"
        yield f"/api/v1/games/{game.id}/hands?page={max(1, game.hand_number // 50)}"
        yield f"/play/{game.id}/report/?page={max(1, game.hand_number // 30)}"
        yield f"/api/v1/rooms/{game.id}/events?after={game.seq // 2}"
        yield f"/api/v1/rooms/{game.id}/grades?after={middle}"
        yield f"/admin/league/event/?game={game.id}"
        yield f"/admin/league/event/?game={game.id}&type=model_call"
    listed, rooms = Game.objects.filter(listed=True).count(), Room.objects.count()
    yield from (f"/games/?page={max(1, listed // 30)}", f"/api/v1/games?page={max(1, listed // 50)}")
    yield from (f"/rooms/?page={max(1, rooms // 30)}", f"/api/v1/rooms?page={max(1, rooms // 50)}")
    yield from ("/api/v1/rooms?mine=true", "/api/v1/rooms?status=waiting", "/api/v1/rooms?status=playing")
    yield f"/admin/league/game/?p={max(1, listed // 100)}"
    yield from (
        "/house/ledger/?account=rake",
        "/house/ledger/?account=resident:1&before=2000",
        "/house/residents/?name=a",
    )


def fixed_addresses() -> Iterator[str]:
    """Those whose cost is in the size of one event, run or pack, and not of the record."""
    run_id = Run.objects.values_list("id", flat=True).first()
    yield from ("/book/", "/api/schema/", "/house/challengers/editor/", "/house/lobby/?page=200", "/bench/")
    event = Tournament.objects.order_by("-aired_hands").values_list("id", flat=True).first()
    yield from (f"/champions/events/{event}/?{query}" for query in ("entrant=1", "page=99", "places=3"))
    yield from (f"/bench/{run_id}{page}" for page in ("/", "/1/", "/ev_loss/", "/ev_loss/?page=9", ".json"))
