"""A day's costliest departure from the Book, taught by the pro with the best record."""

from datetime import UTC, date, datetime, time, timedelta

import msgspec
from django.db.models import Q

from engine.grades import mix_of
from engine.log.events import Verdict
from league.games.models import Game
from league.minds.mind import Alive
from school import words
from school.classroom.faculty import Member, facts_of
from school.classroom.models import Content, Lesson, Voice
from school.classroom.plates import plates_for
from school.credentials.sheets import situation_of
from school.facts.writing import write
from school.notebooks import books
from school.notebooks.models import OwnBook
from school.played import Played, open_games, played_in

LESSON_CHARACTERS, CASE_CHARACTERS = 800, 420  # What the overlay has room for.
TEACH = "You are {name}. Teach this hand to the class, in character and in up to five sentences."
OWN_UP = "You are {name}, and this was your hand. In character and in two sentences, say what you take from it."
COMPARE = "You are {name}, a case study. In character and in two sentences, say how you play such spots."


def costliest(day: date) -> Played | None:
    began = datetime.combine(day, time.min, UTC)
    ended = began + timedelta(days=1)

    def hands_of_the_day(game: Game) -> set[int]:
        played = game.hands.aired().filter(closed_at__gte=began, closed_at__lt=ended)
        return set(played.values_list("number", flat=True))

    games = open_games().filter(Q(closed_at=None) | Q(closed_at__gte=began), opened_at__lt=ended)
    departures = (one for game in games for one in played_in(game, hands=hands_of_the_day(game)) if one.loss_bb)
    return max(departures, key=lambda one: one.loss_bb, default=None)


def write_lesson(day: date, members: list[Member], alive: Alive = lambda: None) -> Lesson | None:
    """None if no pro departed from the Book that day. `members` has the best record first."""
    played = costliest(day)
    if not played or not (verdict := played.turn.verdict):
        return None
    culprit = next(member for member in members if member.key == played.pro)
    teacher = next((member for member in members if member.pro.persona), members[0])  # The control has no voice.
    spot, situation = _spot(played, verdict, culprit.pro.name), situation_of(played.seen)
    earlier = Lesson.objects.filter(day=day).first()
    spoken = {one.pro: one for one in (earlier.content.teacher, *earlier.content.cases)} if earlier else {}

    def voice(member: Member, task: str, own: list[str], template: list[str], room: int) -> Voice:
        pro, lines = member.pro, [*spot, *own]
        known = spoken.get(member.key)
        if known and known.facts == lines and known.script.is_by(member.speaker.model if member.speaker else None):
            return known
        script = write(member.speaker, task.format(name=pro.name), facts_of(lines), " ".join(template), alive, room)
        return Voice(member.key, pro.name, pro.colour, pro.emblem, script, lines)

    taught = voice(teacher, TEACH, [f"The teacher is {teacher.pro.name}."], spot, LESSON_CHARACTERS)
    cases = []
    for member in sorted(members, key=lambda member: member is not culprit):
        if member is not teacher:
            habits = _habits(member, played, situation)
            cases.append(voice(member, OWN_UP if member is culprit else COMPARE, habits, habits, CASE_CHARACTERS))
    content = Content(
        1,
        situation,
        culprit.pro.name,
        round(played.loss_bb, 2),  # As the facts round it.
        verdict,
        taught,
        teacher.winnings,
        cases,
        plates_for(played.seen),
    )
    fields = {"hand": played.game.hands.get(number=played.hand), "decision": played.turn.number}
    return Lesson.objects.update_or_create(fields | {"content_json": msgspec.json.encode(content).decode()}, day=day)[0]


def _spot(played: Played, verdict: Verdict, name: str) -> list[str]:
    seen, best = played.seen, max(verdict.lines, key=lambda line: line.ev)
    lines = [f"{name} was {words.position(seen, seen.seat)} with {words.holding(seen)}."]
    lines += [f"{street.capitalize()}: {told}." for street, told in words.story(seen)]
    lines += [
        f"There was {words.price(seen)}.",
        f"{name} chose to {words.move(played.turn.acted.action, seen)}, which gave up {played.loss_bb:.2f} bb.",
        f"The Book would {words.mixed(mix_of(verdict.lines), seen)}.",
    ]
    worth = f"To {words.move(best.action, seen)} is worth {words.in_bb(best.ev, seen)} bb."
    return [*lines, worth] if best.ev else lines


def _habits(member: Member, played: Played, situation: str) -> list[str]:
    name, lines = member.pro.name, []
    if book := OwnBook.objects.filter(pro=member.key).first():
        mix, sample = books.read(book, played.seen)
        basis = f"on a sample of {sample:,}" if sample else "going by nearby spots and its starting chart"
        lines.append(f"With this hand, {name}'s own book would {words.mixed(mix, played.seen)}, {basis}.")
    known = next((one for one in (member.record.situations if member.record else ()) if one.name == situation), None)
    if known:
        lines.append(f"{situation}, on a sample of {known.decisions:,}, {name} chose to {_shares(known.played)}.")
        lines.append(f"With the same cards the Book would {_shares(known.book)}.")
    return lines or [f"{name} has not met this situation on the record."]


def _shares(shares: list[float]) -> str:
    named = zip(("fold", "check/call", "raise"), shares, strict=True)
    return " or ".join(f"{verb} ({share:.0%})" for verb, share in named if share >= 0.005)
