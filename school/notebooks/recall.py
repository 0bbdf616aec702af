"""The two parts that the School adds to a pro's prompt at a table."""

from datetime import datetime

from engine.observation import Observation
from league.personas.parts import PARTS, Part
from school import words
from school.notebooks import books
from school.notebooks.fingerprint import fingerprint
from school.notebooks.models import Note, OwnBook

BUDGET_TOKENS, CHARACTERS_A_TOKEN = 160, 3
HEADING = "From your notebook, on spots like this:"


def notebook(pro: str, seen: Observation, opened_at: datetime) -> Part | None:
    """The costliest notes on this spot, for as long as they fit."""
    notes = Note.objects.filter(pro=pro, fingerprint=fingerprint(seen), written_at__lte=opened_at)
    text, recalled = HEADING, 0
    for note in notes.values_list("text", flat=True)[:10]:
        if len((longer := f"{text}\n- {note}").encode()) > BUDGET_TOKENS * CHARACTERS_A_TOKEN:
            break
        text, recalled = longer, recalled + 1
    return Part(text, notes=recalled) if recalled else None


def own_book(pro: str, seen: Observation, opened_at: datetime) -> Part | None:
    book = OwnBook.objects.filter(pro=pro, sealed_at__lte=opened_at).first()
    if book is None:
        return None
    mix, sample = books.read(book, seen)
    basis = f"{sample} of your decisions here" if sample else "a spot that is new to it"
    advice = words.mixed(mix, seen, words.move_in_chips)
    line = f"Your own book ({basis}): {advice}. You may overrule it; if you do, say why."
    return Part(line, seal=book.seal, mix=mix)


PARTS |= {"notebook": notebook, "own book": own_book}
