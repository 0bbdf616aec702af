"""Tokens are stored under a key made from the league's secret key, so a copy of the database does not hold them."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


def lock(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def unlock(locked: str) -> str:
    """Empty if it was locked under another secret key."""
    try:
        return _cipher().decrypt(locked).decode()
    except InvalidToken:
        return ""


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("uploads", "tokens", algorithm="sha256").digest()))
