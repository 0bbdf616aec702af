"""Bring every line up to date, by tallying only the blocks of hands that have changed."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef
from django.db.models.functions import Coalesce
from django.utils import timezone

from engine.charts.chart import library_text
from engine.log import events as ev
from league.games import log
from league.games.models import Game, Seat
from league.grading.models import Grade
from league.minds.kinds import PATIENT
from league.minds.model.trace import ModelCall
from school.bench.runs import hashed
from school.credentials.models import Line, Night, Sheet, Totals
from school.credentials.sheets import Page, tally_block
from school.record import BLOCK

SHEETS_A_TRANSACTION = 25


class Fresh(NamedTuple):
    sheet: Sheet
    lines: list[Line]
    pages: dict[str, Page]


def is_due() -> bool:
    return not Night.objects.filter(tallied_at__date=timezone.now().date()).exists()


def tally_record() -> int:
    """Returns the number of decisions read."""
    Night.objects.update_or_create(id=1, defaults={"tallied_at": timezone.now()})
    behind, decisions = _behind(), 0
    fresh = (one for game_id in behind for one in _changed(Game.objects.get(id=game_id)))
    while batch := list(islice(fresh, SHEETS_A_TRANSACTION)):
        _post(batch)
        decisions += sum(int(page.totals["counts"][0]) for one in batch for page in one.pages.values())
    for game_id, through in behind.items():
        Sheet.objects.filter(game=game_id).update(through=through)
    return decisions


def _behind() -> dict[str, int]:
    """The games that have gained events or grades since their sheets were made, and how many they have now."""
    games = Game.objects.filter(listed=True, seed_reveal="", sealed=False, hand_number__gt=0)
    games = games.annotate(through=F("aired_through") + Coalesce("scorecard__grades", 0))
    games = games.exclude(Exists(Sheet.objects.filter(game=OuterRef("id"), through=OuterRef("through"))))
    # While a sealed final airs, its seats are the tape's and not yet the charts' that played.
    return dict(games.exclude(seats__mind="taped").order_by("id").values_list("id", "through"))


def _changed(game: Game) -> Iterator[Fresh]:
    played = game.hands.filter(last_seq__lte=game.aired_through).values_list(F("number") / BLOCK).annotate(Count("id"))
    grades = dict(Grade.objects.filter(hand__game=game).values_list(F("hand__number") / BLOCK).annotate(Count("id")))
    tallied, lines = set(Sheet.objects.filter(game=game).values_list("block", "hands", "grades")), _lines(game)
    for block, count in played:
        sheet = Sheet(game=game, block=block, hands=count, grades=grades.get(block, 0))
        if (block, sheet.hands, sheet.grades) not in tallied:
            yield Fresh(sheet, lines, tally_block(game, block, [line.id for line in lines], _hands_rerun(game)))


def _hands_rerun(game: Game) -> float:
    """The same seats on the same seed meet the same cards, which would count twice in every sample."""

    def seating(one: Game) -> list[tuple[str, object]]:
        return list(one.seats.values_list("mind", "recipe"))

    def length(one: Game) -> float:
        return one.hand_number if one.closed_at else log.opening(one.id).structure.hand_limit or inf

    if not log.opening(game.id).seed_chosen:
        return 0
    earlier = Game.objects.filter(master_seed=game.master_seed, kind=game.kind, opened_at__lt=game.opened_at)
    return max((length(one) for one in earlier.filter(listed=True) if seating(one) == seating(game)), default=0)


def _lines(game: Game) -> list[Line]:
    seats = list(game.seats.all())
    names = [seat.name.removesuffix(f" {seat.number + 1}") for seat in seats]
    versions, shared = _prompt_versions(game, seats), Counter(names)
    lines = []
    for seat, name in zip(seats, names, strict=True):
        line = Line(
            name=name if shared[name] > 1 else seat.name,
            colour=seat.colour,
            emblem=seat.emblem,
            mind=seat.mind,
            label=seat.label,
            prompt_version=versions.get(seat.number, ""),
            control=seat.recipe == {"chart": library_text("machine")},
            since=game.opened_at,
        )
        recipe = {name: given for name, given in seat.recipe.items() if name not in ("slot", PATIENT)}
        line.id = hashed([line.name, seat.mind, seat.label, line.prompt_version, recipe], secret="url" in recipe)[:12]
        lines.append(line)
    return lines


def _prompt_versions(game: Game, seats: list[Seat]) -> dict[int, str]:
    """From the warm-up calls, which each model makes before the first hand."""
    asked = {seat.number for seat in seats if "model" in seat.recipe}
    calls = ev.each((row.event for row in game.events.filter(hand=0, type=ModelCall.tag())), ModelCall) if asked else []
    return {call.seat: call.prompt_version for call in calls}


@transaction.atomic
def _post(batch: list[Fresh]) -> None:
    Night.objects.select_for_update().get(id=1)
    lines: dict[str, Line] = {}

    def add(pages: dict[str, Page], sign: int) -> None:
        lines.update(Line.objects.in_bulk(pages.keys() - lines.keys()))
        for name, page in pages.items():
            _add(lines[name].totals, page.totals, sign)
            _add(lines[name].ranges, page.ranges, sign)

    for sheet, seated, pages in batch:
        Line.objects.bulk_create([line for line in seated if line.id not in lines], ignore_conflicts=True)
        if old := Sheet.objects.filter(game=sheet.game_id, block=sheet.block).first():
            add(msgspec.json.decode(old.lines_json, type=dict[str, Page]), -1)
            sheet.id = old.id
        add(pages, +1)
        for line in seated:
            lines[line.id].since = min(lines[line.id].since, line.since)
        sheet.lines_json = msgspec.json.encode(pages).decode()
        sheet.save()
    for line in lines.values():
        line.totals_json, line.ranges_json = (msgspec.json.encode(part).decode() for part in (line.totals, line.ranges))
        line.save()


def _add(totals: Totals, more: Totals, sign: int) -> None:
    for name, values in more.items():
        totals[name] = [a + sign * b for a, b in zip(totals.get(name) or [0] * len(values), values, strict=True)]
