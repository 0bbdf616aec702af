"""Keep a PHH file's decisions for windows, with its credit and the ground on which its people's play is used."""

from collections.abc import Sequence

import msgspec

from engine.errors import InputError
from engine.formats.history import SITE
from house.integrity.histories import hands_in
from house.integrity.models import Import
from house.integrity.moves import Actor, Move, Pool, digest, pooled
from house.ledger import book
from league.rooms.players import one_line


def add(text: str, credit: str, consent: str, bots: Sequence[str]) -> Import:
    if not credit.strip() or not consent.strip():
        raise InputError("Say whose hands these are with --credit, and why their play may be used with --consent.")
    if SITE in text:
        raise InputError("These are the league's own hands. They are read from its log, where consent is checked.")
    hands = {hand.key: hand for hand in hands_in(text, bots)}
    pool = pooled(hands.values())
    if not pool:
        raise InputError("No hand here names its players in `players`, so no decision has an actor.")
    if absent := {name.casefold() for name in bots} - {actor.name.casefold() for actor in pool}:
        raise InputError(f"Nobody in these hands is called {min(absent)!r}.")
    with book.locked():
        mark = digest(" ".join(sorted(hands)))
        for other in Import.objects.all():
            if other.digest == mark:
                raise InputError(f"These hands are already import {other.id}.")
            if turned := [actor.name for actor in pool_of(other) if actor._replace(bot=not actor.bot) in pool]:
                raise InputError(f"Import {other.id} disagrees on whether {turned[0]!r} is a bot. See --bot.")
        kept = msgspec.json.encode(list(pool.items())).decode()
        words = {"credit": one_line(credit), "consent": one_line(consent)}
        return Import.objects.create(digest=mark, hands=len(hands), pool_json=kept, **words)


def forget(import_id: int) -> None:
    with book.locked():
        found = Import.objects.filter(id=import_id).first()
        if found is None:
            raise InputError(f"There is no import {import_id}.")
        found.windows.all().erase()
        found.delete()


def pool_of(kept: Import) -> Pool:
    return dict(msgspec.json.decode(kept.pool_json, type=list[tuple[Actor, list[Move]]]))
