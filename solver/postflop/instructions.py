"""What each operation in `vectors` becomes, in portable LLVM vector code."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from solver.postflop.vectors import SHORT_SHIFT, SHORT_ZERO, WIDTH

VECTOR, QUAD, INDEX = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.FloatType(), 4), ir.IntType(32)
WORDS, SHORTS = ir.VectorType(INDEX, WIDTH), ir.VectorType(ir.IntType(16), WIDTH)
FUSED = ("contract",)


class VectorType(types.Type):  # type: ignore[misc]
    pass


vector = VectorType("vector")
register_model(VectorType)(lambda manager, numba_type: models.PrimitiveModel(manager, numba_type, VECTOR))


def _arithmetic(symbols: tuple[Any, Any], instruction: str) -> None:
    for symbol in symbols:
        type_callable(symbol)(lambda _: lambda left, right: vector if left == right == vector else None)
        lower_builtin(symbol, vector, vector)(
            lambda _, builder, __, args: getattr(builder, instruction)(*args, flags=FUSED)
        )


_arithmetic((operator.add, operator.iadd), "fadd")
_arithmetic((operator.sub, operator.isub), "fsub")
_arithmetic((operator.mul, operator.imul), "fmul")
_arithmetic((operator.truediv, operator.itruediv), "fdiv")


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any, shape: Any = VECTOR) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), shape.as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(INDEX, len(picks)), picks))


def _words(number: int) -> Any:
    return WORDS([number] * WIDTH)


def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if array.dtype == types.float32:
            return builder.load(_address(context, builder, array, *args), align=4, typ=VECTOR)
        short = builder.load(_address(context, builder, array, args[0], args[1], SHORTS), align=2, typ=SHORTS)
        bits = builder.add(builder.shl(builder.zext(short, WORDS), _words(SHORT_SHIFT)), _words(SHORT_ZERO))
        return builder.bitcast(bits, VECTOR)

    return vector(array, types.intp), emit


def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if array.dtype == types.float32:
            builder.store(args[2], _address(context, builder, array, *args[:2]), align=4)
            return
        bits = builder.add(builder.bitcast(args[2], WORDS), _words((1 << SHORT_SHIFT - 1) - SHORT_ZERO))
        bits = builder.ashr(bits, _words(SHORT_SHIFT))
        # Clamping both ends lets the processor narrow in one instruction.
        bits = builder.select(builder.icmp_signed(">", bits, _words(0)), bits, _words(0))
        bits = builder.select(builder.icmp_signed("<", bits, _words(0xFFFF)), bits, _words(0xFFFF))
        builder.store(builder.trunc(bits, SHORTS), _address(context, builder, array, args[0], args[1], SHORTS), align=2)

    return types.void(array, types.intp, vector), emit


def prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, array, args[0], args[1], ir.IntType(8))
        shape = ir.FunctionType(ir.VoidType(), [address.type, INDEX, INDEX, INDEX])
        hint = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(hint, [address, INDEX(0), INDEX(2), INDEX(1)])  # Data to read, kept in the second-level cache.

    return types.void(array, types.intp), emit


def splat(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(VECTOR(None), args[0], INDEX(0))
        return _shuffle(builder, first, first, [0] * WIDTH)

    return vector(types.float32), emit


def larger(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *args), *args)

    return vector(vector, vector), emit


def is_nothing(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Anything this small is treated as zero, so that its reciprocal cannot overflow.
        nothing = builder.fcmp_ordered("<", args[0], VECTOR([1e-30] * WIDTH))
        return builder.select(nothing, VECTOR([1.0] * WIDTH), VECTOR(None))

    return vector(vector), emit


def transpose(_: Any, source: Any, start: Any, stride: Any, target: Any, place: Any, step: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def at(origin: Any, gap: Any, row: int, column: int) -> Any:
            return builder.add(origin, builder.add(builder.mul(gap, gap.type(row)), gap.type(column)))

        def gather(row: int, column: int) -> Any:
            # Joining quarters as they load leaves only shuffles within 128 bits, which every processor has.
            places = (at(args[1], args[2], row + down, column) for down in range(0, WIDTH, 4))
            parts = [
                builder.load(_address(context, builder, source, args[0], p, QUAD), align=4, typ=QUAD) for p in places
            ]
            while len(parts) > 1:
                picks = list(range(2 * parts[0].type.count))
                parts = [_shuffle(builder, a, b, picks) for a, b in zip(parts[::2], parts[1::2], strict=True)]
            return parts[0]

        def weave(left: Any, right: Any, picks: tuple[int, ...]) -> Any:
            spread = [quad + pick % 4 + WIDTH * (pick // 4) for quad in range(0, WIDTH, 4) for pick in picks]
            return _shuffle(builder, left, right, spread)

        for column in range(0, WIDTH, 4):
            a, b, c, d = (gather(row, column) for row in range(4))
            for half, picks in enumerate(((0, 4, 1, 5), (2, 6, 3, 7))):
                upper, lower = weave(a, b, picks), weave(c, d, picks)
                for side, pairs in enumerate(((0, 1, 4, 5), (2, 3, 6, 7))):
                    row = at(args[4], args[5], column + 2 * half + side, 0)
                    builder.store(weave(upper, lower, pairs), _address(context, builder, target, args[3], row), align=4)

    return types.void(source, types.intp, types.intp, target, types.intp, types.intp), emit


INTRINSICS = {one.__name__: intrinsic(one) for one in (load, store, prefetch, splat, larger, is_nothing, transpose)}
