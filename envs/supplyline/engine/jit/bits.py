"""Sets of directions, alliances or missions, held as the bits of an integer.

The hottest loops first collect the directions that matter into such a set, without branching, and then
visit only those. A processor cannot predict which neighbours will matter, and pays for each wrong guess.
"""

from typing import Any

from numba import types
from numba.core import cgutils

from . import inlined
from .lanes import Lanes, bits_of, lowest
from .vectors import primitive


def set_of(*members: int) -> int:
    return sum(1 << member for member in set(members))


@inlined
def has_bit(bits: int, position: int) -> bool:
    return (int(bits) >> int(position)) & 1 == 1


@inlined
def bit_if(condition: bool, position: int) -> int:
    return (1 if condition else 0) << int(position)


@inlined
def take_lowest(bits: int) -> tuple[int, int]:
    """The lowest member of a set that is not empty, and the rest of the set."""
    return _lowest(bits), bits & (bits - 1)


@inlined
def first_lowest(integers: Lanes) -> int:
    """Which lane holds the lowest number."""
    return _lowest(bits_of(integers == lowest(integers)))


def size_of(bits: int) -> int:
    return int(bits).bit_count()


def highest_of(bits: int) -> int:
    """Of a set that is not empty."""
    return int(bits).bit_length() - 1


def _lowest(bits: int) -> int:
    return highest_of(int(bits) & -int(bits))


def _type_of_count(bits: Any) -> Any:
    return types.int64(types.int64)


# Compiled, each is one instruction.
@primitive(size_of, _type_of_count, types.Integer)
def _count_ones(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


@primitive(highest_of, _type_of_count, types.Integer)
def _count_leading_zeros(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.xor(builder.ctlz(values[0], cgutils.true_bit), values[0].type(63))


@primitive(_lowest, _type_of_count, types.Integer)
def _count_trailing_zeros(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.cttz(values[0], cgutils.true_bit)
