"""Tokens are stored under a key made from the league's secret key, so a copy of the database does not hold them."""

from cryptography.fernet import InvalidToken

from league.cipher import cipher


def lock(secret: str) -> str:
    return cipher("uploads", "tokens").encrypt(secret.encode()).decode()


def unlock(locked: str) -> str:
    """Empty if it was locked under another secret key."""
    try:
        return cipher("uploads", "tokens").decrypt(locked).decode()
    except InvalidToken:
        return ""
