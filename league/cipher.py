"""Encrypt under the league's secret key, so that the database alone gives no key or token away."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def cipher(owner: str, purpose: str) -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac(owner, purpose, algorithm="sha256").digest()))
