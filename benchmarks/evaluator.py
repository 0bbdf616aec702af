"""Seven-card hands a second, in random order inside a compiled loop: python -m benchmarks.evaluator"""

import time

import numba
import numpy as np

from engine.compiled import Ints
from engine.evaluator import evaluate


@numba.njit
def total_strength(hands: Ints) -> int:
    total = 0
    for hand in range(len(hands)):
        total += evaluate(hands[hand, :7])
    return total


hands = np.random.default_rng(1).random((1_000_000, 52)).argsort(axis=1)[:, :7].astype(np.uint8)
total_strength(hands)
started = time.process_time()
for _ in range(100):
    total_strength(hands)
print(f"{100 * len(hands) / (time.process_time() - started) / 1e6:.0f} million hands a CPU-second")
