"""Sixteen 32-bit floats as one value in a kernel. Here are the signatures; `instructions` has what they become."""

from collections.abc import Callable
from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from engine.compiled import Deferred, Floats

WIDTH = 16
# An array of uint16 holds shares from 2^-31 to 2 as five bits of exponent and eleven of fraction.
SHORT_SHIFT, SHORT_ZERO = 12, 96 << 23
Shares = Floats | NDArray[np.uint16]


class Vector(Protocol):
    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector") -> "Vector": ...
    def __truediv__(self, other: "Vector") -> "Vector": ...


def widen(shares: Shares) -> Floats:
    if shares.dtype == np.uint16:
        return ((shares.astype(np.uint32) << SHORT_SHIFT) + SHORT_ZERO).view(np.float32)
    return shares.astype(np.float32)


def _instruction(name: str) -> Deferred:
    def make() -> Any:
        from solver.postflop.instructions import INTRINSICS

        return INTRINSICS[name]

    return Deferred(make)


load = cast(Callable[[Shares, int], Vector], _instruction("load"))
store = cast(Callable[[Shares, int, Vector], None], _instruction("store"))
prefetch = cast(Callable[[Shares, int], None], _instruction("prefetch"))  # Only a hint, so any index is safe.
splat = cast(Callable[[float], Vector], _instruction("splat"))
larger = cast(Callable[[Vector, Vector], Vector], _instruction("larger"))
is_nothing = cast(Callable[[Vector], Vector], _instruction("is_nothing"))  # One where a lane is empty, else zero.
# transpose(source, start, stride, target, start, stride) turns a square of WIDTH rows on its side.
transpose = cast(Callable[[Floats, int, int, Floats, int, int], None], _instruction("transpose"))
