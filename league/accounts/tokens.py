"""A token is shown once. Only its hash is kept, and 256 random bits need no slow hash."""

import hashlib
import secrets

from django.contrib.auth.models import User

from engine.errors import InputError
from league import rows
from league.accounts.models import Token

MOST_TOKENS = 20


def issue(owner: User, name: str) -> str:
    if owner.tokens.count() >= MOST_TOKENS:
        raise InputError(f"An owner may hold {MOST_TOKENS} tokens. Revoke one first.")
    token = f"apl_{secrets.token_urlsafe(32)}"
    Token.objects.create(owner=owner, name=name, digest=_digest(token), ending=token[-4:])
    return token


def bearer(authorization: str) -> int | None:
    """The owner whose token is in this Authorization header, if it is a live one."""
    scheme, _, token = authorization.strip().partition(" ")
    sql = """SELECT owner_id FROM league_token JOIN auth_user ON auth_user.id = owner_id
             WHERE digest = %s AND is_active"""
    found = rows.select(sql, [_digest(token.strip())]) if scheme.lower() == "bearer" else []
    return int(found[0][0]) if found else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
