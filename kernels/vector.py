"""Vector instructions: eight doubles as one value inside compiled functions, and loops that compile to them.

Without fastmath LLVM vectorises neither sums nor recurrences, and with it results would depend on the batch.
A `Vector` fixes the order of every operation, and LLVM splits it to fit any processor's registers. A product
and a sum may fuse, in every lane alike.
It takes + - * / with a vector or a float, and `abs`. Each function below is written in numpy to say what it
means, under a decorator that gives its machine code. Arrays must be contiguous float64.
"""

import itertools
import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numba.extending
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing import templates

from shotline.arrays import Counts, Floats, Mask
from shotline.kernels.compiled import Function, compiled, compiled_loosely, inlined

LANES = 8
Vector: TypeAlias = Floats

LOWEST = -60.0
"""Smaller correlations change nothing, and their products are denormal numbers, which are slow."""

_TAYLOR = tuple(1 / math.factorial(n) for n in range(14))
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
"""The first part has few enough digits for its whole multiples to be exact."""

_numba: Any = numba.extending
_cgutils: Any = cgutils
_templates: Any = templates
_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)
_FLOAT = types.float64
_ARRAY = types.Array(_FLOAT, 1, "C")


class _VectorType(types.Type):
    """A named class, so that a signature that comes from numba's cache is of this very type."""


_VECTOR = _VectorType("Vector")
_numba.register_model(_VectorType)(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _DOUBLES)
)


class _Code:
    """Emits the LLVM instructions of one operation."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def shuffle(self, first: Any, second: Any, lanes: list[int]) -> Any:
        return self.builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), LANES)(lanes))

    def spread(self, value: Any) -> Any:
        if value.type == _DOUBLES:
            return value
        single = self.builder.insert_element(_DOUBLES(None), value, ir.IntType(32)(0))
        return self.shuffle(single, single, [0] * LANES)

    def pointer(self, array: Any, at: Any) -> Any:
        fields = self.context.make_array(_ARRAY)(self.context, self.builder, array)
        if self.context.enable_boundscheck:
            for index in at, self.builder.add(at, at.type(LANES - 1)):
                _cgutils.do_boundscheck(self.context, self.builder, index, fields.nitems)
        return self.builder.bitcast(self.builder.gep(fields.data, [at]), _DOUBLES.as_pointer())

    def call(self, name: str, vector: Any) -> Any:
        kind = ir.FunctionType(_DOUBLES, [_DOUBLES])
        function = _cgutils.get_or_insert_function(self.builder.module, kind, f"llvm.{name}.v{LANES}f64")
        return self.builder.call(function, [vector])

    def where_above(self, *values: Any) -> Any:
        value, limit, then, otherwise = map(self.spread, values)
        return self.builder.select(self.builder.fcmp_ordered(">", value, limit), then, otherwise)

    def greater(self, left: Any, right: Any) -> Any:
        return self.where_above(left, right, left, right)

    def fold(self, vector: Any, combine: Callable[[Any, Any], Any]) -> Any:
        for distance in 4, 2, 1:
            vector = combine(vector, self.shuffle(vector, vector, [lane ^ distance for lane in range(LANES)]))
        return self.builder.extract_element(vector, ir.IntType(32)(0))


def _native(emit: Callable[..., Any], *signatures: Any) -> Callable[[Function], Function]:
    """Give a function its machine code, for these signatures."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value = emit(_Code(context, builder), *values)
        return context.get_dummy_value() if signature.return_type == types.none else value

    def register(function: Function) -> Function:
        template = _templates.make_concrete_template(function.__name__, function, signatures)
        _templates.infer_global(function, types.Function(template))
        for signature in signatures:
            _numba.lower_builtin(function, *signature.args)(lower)
        return function

    return register


def _mixed(count: int) -> list[Any]:
    """The signatures of a vector from so many vectors or floats, one at least being a vector."""
    return [
        _VECTOR(*kinds) for kinds in itertools.product([_VECTOR, _FLOAT], repeat=count) if _VECTOR in kinds
    ]


def _arithmetic(instruction: str, *operators: Any) -> None:
    def emit(code: _Code, left: Any, right: Any) -> Any:
        return getattr(code.builder, instruction)(code.spread(left), code.spread(right), flags=["contract"])

    for each in operators:
        _native(emit, *_mixed(2))(each)


_arithmetic("fadd", operator.add, operator.iadd)
_arithmetic("fsub", operator.sub, operator.isub)
_arithmetic("fmul", operator.mul, operator.imul)
_arithmetic("fdiv", operator.truediv)
_native(lambda code, vector: code.call("fabs", vector), _VECTOR(_VECTOR))(abs)


@_native(_Code.spread, _VECTOR(_FLOAT))
def spread(value: float) -> Vector:
    return np.full(LANES, value)


@_native(lambda code, *place: code.builder.load(code.pointer(*place), align=8), _VECTOR(_ARRAY, types.intp))
def load(array: Floats, at: int) -> Vector:
    return array[at : at + LANES].copy()


@_native(
    lambda code, array, at, vector: code.builder.store(vector, code.pointer(array, at), align=8),
    types.none(_ARRAY, types.intp, _VECTOR),
)
def store(array: Floats, at: int, vector: Vector) -> None:
    array[at : at + LANES] = vector


@_native(_Code.where_above, *_mixed(4))
def where_above(
    value: Vector, limit: Vector | float, then: Vector | float, otherwise: Vector | float
) -> Vector:
    return np.where(value > limit, then, otherwise)


@_native(lambda code, vector: code.call("sqrt", vector), _VECTOR(_VECTOR))
def root(vector: Vector) -> Vector:
    return np.sqrt(vector)


@_native(_Code.greater, _VECTOR(_VECTOR, _VECTOR))
def greatest(left: Vector, right: Vector) -> Vector:
    return np.where(left > right, left, right)


@_native(lambda code, left, right: code.where_above(right, left, left, right), _VECTOR(_VECTOR, _VECTOR))
def least(left: Vector, right: Vector) -> Vector:
    return np.where(right > left, left, right)


@_native(lambda code, vector: code.fold(vector, code.greater), _FLOAT(_VECTOR))
def largest(vector: Vector) -> float:
    return float(vector.max())


@_native(lambda code, vector: code.fold(vector, code.builder.fadd), _FLOAT(_VECTOR))
def total(vector: Vector) -> float:
    return float(vector.sum())


def _shuffle(lanes: list[int]) -> Callable[[Vector, Vector], Vector]:
    """A function that picks these of the sixteen lanes of two vectors."""

    @_native(lambda code, *pair: code.shuffle(*pair, lanes), _VECTOR(_VECTOR, _VECTOR))
    def pick(first: Vector, second: Vector) -> Vector:
        return np.concatenate([first, second])[lanes]

    return pick


evens = _shuffle([0, 2, 4, 6, 8, 10, 12, 14])
odds = _shuffle([1, 3, 5, 7, 9, 11, 13, 15])
weave_low = _shuffle([0, 8, 1, 9, 2, 10, 3, 11])
weave_high = _shuffle([4, 12, 5, 13, 6, 14, 7, 15])
swap_pairs = _shuffle([1, 0, 3, 2, 5, 4, 7, 6])
backwards = _shuffle([7, 6, 5, 4, 3, 2, 1, 0])


@inlined
def transpose(array: Floats, at: int) -> None:
    """The square of eight vectors that starts at `at`, in place."""
    a, b, c, d = load(array, at), load(array, at + 8), load(array, at + 16), load(array, at + 24)
    e, f, g, h = load(array, at + 32), load(array, at + 40), load(array, at + 48), load(array, at + 56)
    for _ in range(3):
        firsts = evens(a, b), evens(c, d), evens(e, f), evens(g, h)
        a, b, c, d, e, f, g, h = (*firsts, odds(a, b), odds(c, d), odds(e, f), odds(g, h))
    for row, vector in enumerate((a, b, c, d, e, f, g, h)):
        store(array, at + row * LANES, vector)


@compiled
def scratch(size: int) -> Floats:
    """(size,), not initialised, starting on a cache line. A vector that straddles two takes twice as long."""
    memory = np.empty(size + LANES)
    start = -(np.intp(memory.ctypes.data) // 8) % LANES
    return memory[start : start + size]


@compiled
def dot(left: Floats, right: Floats) -> float:
    """The sum of products over the length of `left`, in an order that depends on that length alone."""
    first = second = third = fourth = spread(0.0)
    whole, fours = len(left) - len(left) % LANES, len(left) - len(left) % (4 * LANES)
    for at in range(0, fours, 4 * LANES):  # four sums, so that none waits for the last
        first = first + load(left, at) * load(right, at)
        second = second + load(left, at + LANES) * load(right, at + LANES)
        third = third + load(left, at + 2 * LANES) * load(right, at + 2 * LANES)
        fourth = fourth + load(left, at + 3 * LANES) * load(right, at + 3 * LANES)
    for at in range(fours, whole, LANES):
        first = first + load(left, at) * load(right, at)
    result = total((first + second) + (third + fourth))
    for at in range(whole, len(left)):
        result += left[at] * right[at]
    return result


@compiled
def extremes(values: Floats) -> tuple[float, float]:
    """The least and the greatest of some numbers. An array's own `min` and `max` are slow to compile."""
    low = high = values[0]
    for at in range(1, len(values)):
        low, high = min(low, values[at]), max(high, values[at])
    return low, high


@compiled
def any_of(marks: Mask) -> bool:
    found = False
    for at in range(len(marks)):
        found |= marks[at]
    return found


def as_floats(values: Counts) -> Floats:
    """The one array type that kernels are compiled for. Even a read-only one would compile afresh."""
    floats = np.asarray(values, dtype=np.float64, order="C")
    return floats if floats.flags.carray else floats.copy()


@compiled
def decay(exponents: Floats) -> None:
    """Replace exponents (n,), at most 700, with exp(max(exponent, LOWEST)), right to the last digits.

    numpy's exponential uses vector instructions only with AVX-512.
    """
    for i in range(len(exponents)):
        x = LOWEST if exponents[i] < LOWEST else exponents[i]
        doublings = np.rint(x * (1 / _LN2_HIGH))
        rest = x - doublings * _LN2_HIGH - doublings * _LN2_LOW
        square, even, odd = rest * rest, _TAYLOR[12], _TAYLOR[13]
        for n in range(10, -1, -2):  # two short chains of dependent steps run side by side
            even, odd = even * square + _TAYLOR[n], odd * square + _TAYLOR[n + 1]
        # Adding 2**52 leaves a whole number in the low bits, and the shift makes it a float's exponent.
        power = np.float64(doublings + (2.0**52 + 1023)).view(np.int64) << 52
        exponents[i] = (even + rest * odd) * np.int64(power).view(np.float64)


@compiled_loosely
def dot_of(left: Floats, right: Floats) -> float:
    """Unlike `dot`, it takes arrays with any strides, and sums in any order."""
    total = 0.0
    for at in range(len(left)):
        total += left[at] * right[at]
    return total


@compiled_loosely
def sum_of(values: Floats) -> float:
    total = 0.0
    for at in range(len(values)):
        total += values[at]
    return total


@compiled
def mean_of(values: Floats) -> float:
    return sum_of(values) / len(values)
