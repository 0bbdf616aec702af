"""What a lab's owner and the staff may do to its seat."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.contrib.auth.models import User

from engine.errors import InputError
from house import guests
from house.floor.clock import open_house
from house.labs.models import WORKING, Lab, lock_key
from house.ledger import book
from league.minds.model.endpoint import checked_url

MOST_LABS = 3


def register(owner: User, name: str, model: str, url: str, key: str, price: tuple[float, float] | None) -> Lab:
    """Nothing is sent to the endpoint until staff approve it."""
    url, model = checked_url(url.strip(), "The url"), model.strip()
    parts = urlsplit(url)
    if "@" in parts.netloc or parts.query or parts.fragment or not url.isascii():
        raise InputError("The url must be plain ASCII with no password or query, since staff read it. Use `key`.")
    if parts.scheme == "http" and not _is_nearby(parts.hostname or ""):
        # A name can be pointed elsewhere once it is approved. With TLS, whatever is there cannot answer to it.
        raise InputError("The url must start with https://, unless it is a private address in numbers, like 10.0.0.5.")
    if not model or not model.isprintable():
        raise InputError("The model's name must be printable text.")
    with book.locked():
        open_house()
        if owner.labs.exclude(state="withdrawn").count() >= MOST_LABS:
            raise InputError(f"An account may have {MOST_LABS} labs. Withdraw one first.")
        name, (price_in, price_out) = guests.free_name(name), price or (None, None)
        return Lab.objects.create(
            owner=owner,
            name=name,
            colour=guests.colour_of(name),
            model=model,
            url=url.rstrip("/").removesuffix("/chat/completions"),
            locked_key=_locked(key),
            price_in=price_in,
            price_out=price_out,
        )


def approve(lab_id: int) -> None:
    Lab.objects.filter(id=lab_id, state="pending").update(state="onboarding")


def change_key(lab_id: int, key: str) -> None:
    Lab.objects.filter(id=lab_id).exclude(state="withdrawn").update(locked_key=_locked(key))


def resume(lab_id: int) -> None:
    Lab.objects.filter(id=lab_id, state__in=WORKING).exclude(stalled="").update(stalled="", failures=0)


def withdraw(lab_id: int) -> None:
    """For good. Its key is erased, and a seat that it holds checks or folds to the end of that game."""
    Lab.objects.filter(id=lab_id).update(state="withdrawn", locked_key="", stalled="")


def _is_nearby(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return False
    return not (address.is_global or address.is_link_local)


def _locked(key: str) -> str:
    if not (key.isascii() and key.strip().isprintable()):
        raise InputError("The key holds a character that cannot be in a key. Paste it again.")
    return lock_key(key.strip())
