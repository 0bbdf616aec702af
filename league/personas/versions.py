"""Every way a persona changes. A seat copies the text as its game opens, so a change waits for the next game."""

import hashlib
from contextlib import suppress

from django.db import IntegrityError, transaction

from league.minds.cast import cast
from league.personas.models import Persona


def current(pro: str, cast_text: str) -> Persona:
    """Editing the cast file starts afresh from its text. Undoing the edit brings the old text's patches back."""
    origin = hashlib.sha256(cast_text.encode()).hexdigest()
    while not (latest := Persona.objects.filter(pro=pro, origin=origin).first()):
        _add(pro=pro, origin=origin, text=cast_text, cause="From the cast file")
    return latest


def in_force(persona: Persona) -> bool:
    pro = cast().get(persona.pro)
    return bool(pro and current(persona.pro, pro.persona) == persona)


def revise(base: Persona, text: str, cause: str) -> Persona | None:
    """The next version, or None if `base` is no longer in force."""
    return _add(pro=base.pro, origin=base.origin, follows=base, text=text, cause=cause) if in_force(base) else None


def roll_back(to: Persona) -> Persona | None:
    """None if there is nothing to undo."""
    pro = cast().get(to.pro)
    if not pro or (base := current(to.pro, pro.persona)).text == to.text:
        return None
    return revise(base, to.text, f"Rolled back to version {to.version}")


def _add(pro: str, **fields: object) -> Persona | None:
    # Of two changes at once, the constraints let one through.
    with suppress(IntegrityError), transaction.atomic():
        last = Persona.objects.filter(pro=pro).first()
        return Persona.objects.create(pro=pro, version=last.version + 1 if last else 1, **fields)
    return None
