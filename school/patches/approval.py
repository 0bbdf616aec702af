"""A person's decision on a patch note. Only `approve` touches a persona."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from league.personas import versions
from school.patches.models import PatchNote, State


@transaction.atomic
def approve(note_id: int, staff: User) -> PatchNote:
    """It does nothing to a note that is not waiting, and a note for an older persona is only marked so."""
    if _decide(note_id, staff, State.APPROVED):
        note = PatchNote.objects.get(id=note_id)
        note.became = versions.revise(note.base, note.text, f"Patch note {note.id}")
        note.state = State.APPROVED if note.became else State.STALE
        note.save()
    return PatchNote.objects.get(id=note_id)


def reject(note_id: int, staff: User) -> PatchNote:
    _decide(note_id, staff, State.REJECTED)
    return PatchNote.objects.get(id=note_id)


def _decide(note_id: int, staff: User, state: State) -> bool:
    waiting = PatchNote.objects.filter(id=note_id, state=State.WAITING)
    return bool(waiting.update(state=state, decided_by=staff, decided_at=timezone.now()))
