"""A long record costs a page no more than a short one, and is exported a piece at a time."""

import re
from html import unescape

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import User
from django.utils import timezone

from benchmarks import history
from benchmarks.archive import costed
from benchmarks.copies import GameMould
from broadcast import warm
from broadcast.record import views
from league.accounts.tokens import issue
from league.games import exports, feed, log
from league.games.models import Game, Hand
from league.grading import jobs
from league.grading.models import OVERALL, Grade, Scorecard
from league.grading.tally import Mark, tally
from school import record
from school.dataset import files

OF_THE_TABLES = re.compile("/$|/(hands|games|rooms|play|shows|videos|credentials|metrics|staff|api/v1|admin/league)")
# The first is slow, the admin remembers a query for the second, and the third may run into the first page.
UNEVEN = re.compile("/stage/|^/admin/.*/1/|before=")


@pytest.fixture(autouse=True)
def forgetting_openings(db):
    yield
    log.opening.cache_clear()  # These games' ids are fixed.


def lengthened(name, times, graded_every=1):
    game = Game.objects.filter(id="cash").first() or history.play("cash", history.SIX, history.cash(5), graded_every)
    GameMould(game).pour(name, timezone.now(), times)
    return Game.objects.get(id=name)


def test_no_page_makes_more_queries_as_the_record_grows(client):
    def queries(path):
        log.opening.cache_clear()
        with costed() as cost:
            status = client.get(path, headers=bearer).status_code
        return len(cost.queries) if status == 200 else None

    def walk(hands):
        history.grow(hands)
        paths = [path for path in history.addresses() if OF_THE_TABLES.match(path) and not UNEVEN.search(path)]
        return paths, list(map(queries, paths))

    history.play_sample(4)
    client.force_login(owner := User.objects.get())
    bearer = {"Authorization": f"Bearer {issue(owner, 'test')}"}
    (_, few), (paths, many) = walk(20), walk(60)
    assert len(list(filter(None, many))) > 80
    assert dict(zip(paths, many, strict=True)) == dict(zip(paths, few, strict=True))


def test_a_hand_costs_as_little_to_read_late_in_a_long_game_as_in_a_short_one(client, monkeypatch):
    def steps(game, job):
        with costed() as cost:
            job(game)
        return cost.steps

    monkeypatch.setattr(exports, "BATCH", 100)
    short, long = lengthened("short", 2), lengthened("long", 40)
    for job in (
        lambda game: feed.update(game, None),
        lambda game: feed.update(game, game.aired_through - 9),
        lambda game: next(exports.export(game, "jsonl", log.SHOW)),
        lambda game: client.get(f"/games/{game.id}/hands/{game.hand_number}/"),
    ):
        assert steps(long, job) <= steps(short, job) + 5


@pytest.mark.parametrize(("sort", "order"), [("", "-id"), ("pot", "-pot_bb"), ("loss", "-worst_loss_bb")])
def test_turning_the_pages_of_hands_meets_each_once_through_ties_and_back(client, sort, order):
    def turn(query):
        page = client.get(f"/hands/{query}")
        links = {word: unescape(link) for link, word in re.findall(r'href="(\?[^"]*)">(Back|More)<', page.text)}
        return [hand.id for hand in page.context["hands"]], links

    lengthened("long", 16)
    Hand.objects.filter(number__gt=3).update(worst_loss_bb=1)
    among = Hand.objects.filter(worst_loss_bb__gt=0) if sort == "loss" else Hand.objects
    first, second = turn(f"?sort={sort}"), turn(turn(f"?sort={sort}")[1]["More"])
    third = turn(second[1]["More"])
    assert first[0] + second[0] + third[0] == list(among.order_by(order, "-id").values_list("id", flat=True))
    assert (set(first[1]), set(third[1])) == ({"More"}, {"Back"})
    assert (turn(third[1]["Back"]), turn(second[1]["Back"]), turn(f"?sort={sort}&after=x.9")) == (second, first, first)


def test_a_scorecard_adds_up_to_its_grades_however_often_a_hand_is_graded():
    game = history.play("cash", history.SIX, history.cash(5), 1)
    graded = {hand: jobs.stored_grades(hand) for hand in game.hands.all()}
    Grade.objects.all().delete()
    Scorecard.objects.all().delete()
    for seats in ({0, 1}, {0, 1}, range(6)):
        for hand, grades in graded.items():
            jobs.store(hand, [one for one in grades if one.decision.acted.seat in seats])
    card = Scorecard.of(game.id)
    assert card.grades == Grade.objects.count() == sum(map(len, graded.values()))
    for whole in tally(Mark(*row) for row in Grade.objects.values_list("seat", "hand", "name", "basis", "loss_bb")):
        kept = card.scores[whole.player][OVERALL].tally(whole.player)
        assert (kept.decisions, kept.priced, kept.classes) == (whole.decisions, whole.priced, whole.classes)
        assert (kept.loss_bb, kept.interval_bb) == pytest.approx((whole.loss_bb, whole.interval_bb))


def test_a_download_begins_before_the_record_has_been_read(client, monkeypatch):
    async def first_piece(response):
        assert response.is_async  # Or the server would read it whole.
        return await anext(piece async for piece in response.streaming_content if len(piece) > 1000)

    monkeypatch.setattr(exports, "BATCH", 100)
    monkeypatch.setattr(views, "PIECES_AT_ONCE", 12)
    monkeypatch.setattr(record, "BLOCK", 5)
    monkeypatch.setattr(files, "ROW_GROUP", 50)
    lengthened("long", 40)
    paths = [f"/games/long/export/{format}/" for format in exports.SUFFIXES]
    for path in [*paths, *(f"/data/decisions.{format}" for format in files.FORMATS)]:
        with costed() as cost:
            async_to_sync(first_piece)(client.get(path))
        assert len(cost.queries) < 20, path  # The whole takes 80 or more.


@pytest.mark.django_db(transaction=True)
def test_a_server_warms_itself_on_pages_that_exist(settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_PROXY_SSL_HEADER = True, ("HTTP_X_FORWARDED_PROTO", "https")
    history.play("cash", history.SIX[:2], history.cash(1), 1)
    statuses = warm.warm()
    assert statuses["/games/cash/hands/1/"] == 200 and set(statuses.values()) <= {200, 302}
