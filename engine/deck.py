"""Seeds, commitments and the shuffle. docs/log.md gives the same recipe for outsiders."""

import hashlib
import hmac
import secrets

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Ints, kernel

# A draw is rejected less than one time in five, so 51 draws outrun this many bytes less than once in 10^100 decks.
STREAM_BYTES = 272


def fresh_seed() -> str:
    return secrets.token_hex(32)


def derive(master_seed: str, purpose: str) -> str:
    """A seed for one purpose, which says nothing about the master seed or any other."""
    return hmac.digest(master_seed.encode(), purpose.encode(), "sha256").hex()


def hand_seed(master_seed: str, hand_id: str) -> str:
    return derive(master_seed, f"hand:{hand_id}")


def commitment(seed: str, subject: str) -> str:
    return hashlib.sha256(f"{seed}:{subject}".encode()).hexdigest()


def shuffled(seed: str) -> list[int]:
    stream = hashlib.shake_256(f"deck:{seed}".encode()).digest(STREAM_BYTES)
    deck = np.arange(52, dtype=np.int64)
    shuffle(deck, np.frombuffer(stream, dtype=np.uint8))
    cards: list[int] = deck.tolist()
    return cards


@kernel
def shuffle(deck: Ints, stream: NDArray[np.uint8]) -> None:
    """Fisher-Yates from the top, skipping the bytes that would favour some cards."""
    place = 0
    for byte in stream:
        left = 52 - place
        if byte < 256 - 256 % left:
            pick = place + byte % left
            deck[place], deck[pick] = deck[pick], deck[place]
            place += 1
            if place == 51:
                return
