"""What a person needs to see of a change."""

import re
from difflib import ndiff

from engine.grades import mix_of
from school import words
from school.patches.models import PatchNote
from school.played import Played, played_in

MARKS = {"+": "added", "-": "removed", " ": "kept"}


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text.strip())


def told(played: Played) -> str:
    seen, verdict = played.seen, played.turn.verdict
    text = (
        f"Hand {played.hand}: you were {words.position(seen, seen.seat)} with {words.holding(seen)}, "
        f"{words.price(seen)}. You chose to {words.move(played.turn.acted.action, seen)}."
    )
    if verdict and played.loss_bb:
        text += f" That gave up {played.loss_bb:.2f} bb. The Book would {words.mixed(mix_of(verdict.lines), seen)}."
    return text


def diff(old: str, new: str) -> list[tuple[str, str]]:
    """Each sentence, with whether it is added, removed or kept."""
    return [(MARKS[line[0]], line[2:]) for line in ndiff(sentences(old), sentences(new)) if line[0] in MARKS]


def cited_decisions(note: PatchNote) -> dict[int, list[str]]:
    own = [one for one in played_in(note.game, note.pro) if one.hand in note.hands]
    return {hand: [told(one) for one in own if one.hand == hand] for hand in note.hands}
