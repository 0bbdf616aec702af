"""What challengers and labs share: a name of their own, and a seal on the ledger."""

import hashlib
import secrets
import unicodedata
from typing import NamedTuple
from zlib import crc32

from engine.errors import InputError
from house.floor.clock import open_house
from house.ledger import book
from house.ledger.book import Posting
from house.ledger.models import MINT, RAKE
from house.models import Challenger, Lab, Resident
from league.minds.lineup import GUEST_COLOURS

NAME_CHARACTERS = 24


class Seal(NamedTuple):
    salt: str
    seal: str


def free_name(name: str) -> str:
    """Call it with the ledger locked, and the House open."""
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if not (name.isprintable() and any(map(str.isalnum, name)) and len(name) <= NAME_CHARACTERS):
        raise InputError(
            f"A name has 1 to {NAME_CHARACTERS} printable characters, with a letter or a digit among them."
        )
    taken = (one for model in (Resident, Challenger, Lab) for one in model.objects.values_list("name", flat=True))
    if name.casefold() in map(str.casefold, taken):
        raise InputError(f"The name {name} is taken.")
    return name


def colour_of(name: str) -> str:
    return GUEST_COLOURS[crc32(name.encode()) % len(GUEST_COLOURS)]


def seal(name: str, text: str) -> Seal:
    """Put a hash of the text on the ledger. The salt keeps a small change to a public chart from being guessed."""
    salt = secrets.token_hex(32)
    digest = hashlib.sha256(f"{salt}:{text}".encode()).hexdigest()
    book.post(open_house().now, [Posting(f"seal:{digest}", "seal", MINT, RAKE, 0, f"{name}, sealed: {digest}")])
    return Seal(salt, digest)
