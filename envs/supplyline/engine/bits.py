"""Sets of directions, alliances or missions, held as the bits of an integer.

The hottest loops first collect the directions that matter into such a set, without branching, and then
visit only those. A processor cannot predict which neighbours will matter, and pays for each wrong guess.
"""

from collections.abc import Callable

from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from .jit import inlined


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


def _lowest(bits: int) -> int:
    return (int(bits) & -int(bits)).bit_length() - 1


@overload(_lowest, jit_options={"_nrt": False}, strict=False)
def _lowest_in_one_instruction(bits: int) -> Callable[[int], int]:
    return lambda bits: trailing_zeros(bits) & 63
