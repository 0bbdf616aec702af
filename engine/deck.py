"""Seeds, commitments and the shuffle. docs/log.md gives the same recipe for outsiders."""

import hashlib
import hmac
import secrets
from binascii import hexlify

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Ints, kernel

# A draw is rejected less than one time in five, so 51 draws outrun this many bytes less than once in 10^100 decks.
STREAM_BYTES = 272
HAND_BYTES = 136  # And the 25 cards of a full table outrun this many less than once in 10^50.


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
    shuffle(deck, np.frombuffer(stream, dtype=np.uint8), 51)
    cards: list[int] = deck.tolist()
    return cards


class Shoe:
    """A game's decks from hand 1 on, for a compiled loop: the recipe above, with Python's overhead pared away."""

    def __init__(self, master_seed: str) -> None:
        key = master_seed.encode()
        key = (key if len(key) <= 64 else hashlib.sha256(key).digest()).ljust(64, b"\0")
        # RFC 2104 with its two pads hashed once, which halves the cost of a seed.
        self.inner = hashlib.sha256(bytes(byte ^ 0x36 for byte in key) + b"hand:")
        self.outer = hashlib.sha256(bytes(byte ^ 0x5C for byte in key))
        self.commitments: list[bytes] = []
        self.streams: list[bytes] = []

    def take(self, dealt: int, hands: int) -> NDArray[np.uint8]:
        """Commit to the hands after the first `dealt`, and return their shuffling bytes, a row each."""
        new_inner, new_outer, sha256, shake = self.inner.copy, self.outer.copy, hashlib.sha256, hashlib.shake_256
        commit, keep = self.commitments.append, self.streams.append
        for number in range(len(self.streams) + 1, dealt + hands + 1):
            inner, outer, name = new_inner(), new_outer(), b"%d" % number
            inner.update(name)
            outer.update(inner.digest())
            seed = hexlify(outer.digest())
            commit(sha256(seed + b":" + name).digest())
            keep(shake(b"deck:" + seed).digest(HAND_BYTES))
        return np.frombuffer(b"".join(self.streams[dealt : dealt + hands]), np.uint8).reshape(hands, HAND_BYTES)


@kernel
def shuffle(deck: Ints, stream: NDArray[np.uint8], cards: int) -> None:
    """Fisher-Yates for the top `cards`, skipping the bytes that would favour some of them."""
    place = 0
    for byte in stream:
        left = 52 - place
        if byte < 256 - 256 % left:
            pick = place + byte % left
            deck[place], deck[pick] = deck[pick], deck[place]
            place += 1
            if place == cards:
                return
