"""Multiply rows that were really played, in SQL that SQLite and PostgreSQL both take."""

from datetime import datetime, timedelta
from itertools import count

from django.db import connection
from django.db.models import Count, F, Max, Model

from house.models import Contestant, Round, Season, Tournament
from league import rows
from league.games.models import Event, Game, Hand, Seat
from league.grading.models import Grade, GradeRequest, Scorecard
from league.rooms.models import Place, Room
from school.bench.models import Answer, Run
from school.credentials.models import Sheet
from school.matches.models import Match
from school.record import BLOCK

_moulds = count()


class Plus(int):
    """Added to the column, rather than put in its place."""


class Mould:
    """Some of a table's rows, set aside to be poured back again and again."""

    def __init__(self, model: type[Model], *order: str, **where: object) -> None:
        self.model, self.name = model, f"mould_{next(_moulds)}"
        found = model._base_manager.filter(**where).order_by(*order or ["pk"])
        select, values = found.query.sql_with_params()
        rows.execute(f"CREATE TEMPORARY TABLE {self.name} AS {select}", values)

    def pour(self, **changes: object) -> None:
        columns, chosen, values = [], [], []
        for field in self.model._meta.concrete_fields:
            column, change = f'"{field.column}"', changes.get(field.column)
            if field.column in changes:
                chosen.append(f"{column} + %s" if isinstance(change, Plus) else "%s")
                values.append(field.get_db_prep_save(change, connection))
            elif field is self.model._meta.auto_field:
                continue
            else:
                chosen.append(column)
            columns.append(column)
        into = f"{self.model._meta.db_table} ({', '.join(columns)})"
        rows.execute(f"INSERT INTO {into} SELECT {', '.join(chosen)} FROM {self.name}", values)


class GameMould:
    """A copy has its original's log, so it verifies. A long game repeats the hands, and does not."""

    def __init__(self, game: Game) -> None:
        self.game, hands = Game.objects.get(id=game.id), game.hands.order_by("id")
        self.first_id, self.length = hands.first().id, hands.count()
        self.last_seq = (
            game.events.filter(hand=self.length, type__in=["hand_closed", "seed_revealed"]).latest("seq").seq
        )
        self.row, self.seats = Mould(Game, id=game.id), Mould(Seat, game=game)
        self.room, self.places = Mould(Room, game=game), Mould(Place, room=game.id)
        self.opening = Mould(Event, game=game, seq=1)
        self.events = Mould(Event, game=game, seq__range=(2, self.last_seq))
        self.closing = Mould(Event, game=game, seq__gt=self.last_seq)
        self.hands, self.grades = Mould(Hand, game=game), Mould(Grade, hand__game=game)
        self.backlog, self.sheets = Mould(GradeRequest, hand__game=game), Mould(Sheet, game=game)
        self.card = Mould(Scorecard, game=game)

    def pour(self, name: str, at: datetime, times: int = 1) -> None:
        lap = self.last_seq - 1
        more_events, more_hands = Plus((times - 1) * lap), Plus((times - 1) * self.length)
        ends = {"seq": more_events, "aired_through": more_events, "hand_number": more_hands}
        self.row.pour(id=name, featured=False, opened_at=at - timedelta(minutes=30), closed_at=at, **ends)
        self.seats.pour(game_id=name)
        self.room.pour(id=name, game_id=name, made_at=at)
        self.places.pour(room_id=name)
        self.opening.pour(game_id=name)
        for turn in range(times):
            ids = Plus(rows.select("SELECT MAX(id) FROM league_hand", [])[0][0] + 1 - self.first_id)
            seqs, numbers = Plus(turn * lap), Plus(turn * self.length)
            self.events.pour(game_id=name, seq=seqs, hand=numbers)
            self.hands.pour(id=ids, game_id=name, number=numbers, last_seq=seqs, closed_at=at)
            self.grades.pour(hand_id=ids)
            self.backlog.pour(hand_id=ids, game_id=name)
        self.closing.pour(game_id=name, seq=more_events, hand=more_hands)
        self.card.pour(game_id=name)
        if times == 1:
            self.sheets.pour(game_id=name)
        else:
            self._catch_up(Game.objects.get(id=name), times)

    def _catch_up(self, game: Game, times: int) -> None:
        """A long game's totals, and blank sheets that say it has been tallied."""
        card = Scorecard.of(game.id)
        for _ in range(times - 1):
            for seat, streets in Scorecard.of(self.game.id).scores.items():
                for street, score in streets.items():
                    card.scores[seat][street] += score
        card.grades *= times
        card.add([])
        card.save()
        graded = Grade.objects.filter(hand__game=game).values_list(F("hand__number") / BLOCK).annotate(Count("id"))
        grades, same = dict(graded), {"game": game, "through": game.aired_through + card.grades, "lines_json": "{}"}
        blocks = game.hands.listed().values_list(F("number") / BLOCK).annotate(Count("id"))
        Sheet.objects.bulk_create(Sheet(block=at, hands=n, grades=grades.get(at, 0), **same) for at, n in blocks)


def copy_season(season: Season, moments: list[datetime]) -> None:
    """With its events, and without its final's game."""
    row, last = Mould(Season, number=season.number), Season.objects.aggregate(last=Max("number"))["last"]
    events = [
        (Mould(Tournament, id=one.id), Mould(Contestant, tournament=one), Mould(Round, tournament=one))
        for one in season.events.all()
    ]
    for number, at in enumerate(moments, last + 1):
        row.pour(number=number, game_id=None, opened_at=at, closed_at=at)
        for place, (event, contestants, rounds) in enumerate(events):
            name, then = f"season{number}-{place}", at + timedelta(minutes=place)
            event.pour(id=name, season_id=number, opened_at=then, closed_at=then)
            contestants.pour(tournament_id=name)
            rounds.pour(tournament_id=name)


def copy_run(run: Run, moments: list[datetime], minds: int) -> None:
    """As if so many minds had sat them between them."""
    row, answers, had = Mould(Run, id=run.id), Mould(Answer, run=run), Run.objects.count()
    for number, at in enumerate(moments, had):
        mind = f"{number % minds:064}"
        row.pour(id=f"run{number}", manifest_hash=mind, track="raw", unasked=False, started_at=at, finished_at=at)
        answers.pour(run_id=f"run{number}")


def copy_match(match: Match, moments: list[datetime]) -> None:
    row, first, second = Mould(Match, id=match.id), GameMould(match.first), GameMould(match.second)
    for number, at in enumerate(moments, Match.objects.count()):
        first.pour(f"match{number}a", at)
        second.pour(f"match{number}b", at)
        row.pour(id=f"match{number}", first_id=f"match{number}a", second_id=f"match{number}b", started_at=at)
