"""What a person needs to see of a change."""

from difflib import ndiff

from school.patches.models import PatchNote
from school.patches.review import sentences, told
from school.played import played_in

MARKS = {"+": "added", "-": "removed", " ": "kept"}


def diff(old: str, new: str) -> list[tuple[str, str]]:
    """Each sentence, with whether it is added, removed or kept."""
    return [(MARKS[line[0]], line[2:]) for line in ndiff(sentences(old), sentences(new)) if line[0] in MARKS]


def cited_decisions(note: PatchNote) -> dict[int, list[str]]:
    own = [one for one in played_in(note.game, note.pro) if one.hand in note.hands]
    return {hand: [told(one) for one in own if one.hand == hand] for hand in note.hands}
