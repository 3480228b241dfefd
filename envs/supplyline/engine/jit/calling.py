"""How compiled functions take their arguments. None of this changes any result.

Left to itself, Numba compiles a function again for each mixture of integer widths that records give it, and
passes a named tuple as every word of every array in it: well over a hundred, for the world. Here integers
are widened to 64 bits, and a named tuple is passed as its address.
"""

import functools
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic
from numba.core.typing import templates
from numba.extending import lower_cast, models, register_model

from ..records import fixed_width

WORD_BYTES = cgutils.intp_t.width // 8


def register(function: Callable[..., Any], **options: Any) -> None:
    """Like Numba's `register_jitable`, with this module's way of passing arguments."""

    @functools.cache
    def dispatcher() -> Any:
        return numba.njit(no_cpython_wrapper=True, **options)(function)

    class Call(templates.AbstractTemplate):
        key = function

        def generic(self, args: Any, keywords: Any) -> Any:
            passed = tuple(map(_passed_as, args))
            return types.Dispatcher(dispatcher()).get_call_type(self.context, passed, keywords)

        def get_impl_key(self, signature: Any) -> Any:
            return dispatcher().get_overload(signature.args)

    templates.infer_global(function, types.Function(Call))


def _passed_as(argument: Any) -> Any:
    if isinstance(argument, types.Integer):
        return types.int64
    if isinstance(argument, types.NamedTuple):
        return TupleAddress(argument.types, argument.instance_class)
    return argument


class TupleAddress(types.NamedTuple):
    """A named tuple that lies on a caller's stack. Its members can be read by name, and that is all."""

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.instance_class.__name__, ()


@register_model(TupleAddress)
class _TupleAddressModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, cgutils.voidptr_t)


@lower_cast(TupleAddress, TupleAddress)
def _pass_on(context: Any, builder: Any, given: Any, wanted: Any, address: Any) -> Any:
    return address


@lower_cast(types.NamedTuple, TupleAddress)
def _put_on_the_stack(context: Any, builder: Any, plain: Any, wanted: Any, value: Any) -> Any:
    place = cgutils.alloca_once(builder, ir.ArrayType(cgutils.intp_t, _words_in(context, plain.types)))
    for index in range(len(plain)):
        member = _member(context, builder, plain, place, index)
        builder.store(builder.extract_value(value, index), member, align=WORD_BYTES)
    return builder.bitcast(place, cgutils.voidptr_t)


@lower_getattr_generic(TupleAddress)
def _read_member(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    index = kind.fields.index(name)
    value = builder.load(_member(context, builder, kind, address, index), align=WORD_BYTES)
    if isinstance(kind[index], types.Array) and kind[index].layout == "C":
        width = fixed_width(kind.instance_class, name)
        return _with_constant_steps(context, builder, kind[index], value, width)
    return value


def _with_constant_steps(context: Any, builder: Any, kind: Any, value: Any, width: int | None) -> Any:
    """Numba reads an array's strides at run time, even where its type decides them."""
    array = context.make_array(kind)(context, builder, value)
    shape = cgutils.unpack_tuple(builder, array.shape)
    if width is not None:
        shape[-1] = cgutils.intp_t(width)
    strides = [cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array.itemsize = strides[-1]
    array.shape, array.strides = cgutils.pack_array(builder, shape), cgutils.pack_array(builder, strides)
    return array._getvalue()


def _member(context: Any, builder: Any, kind: Any, address: Any, index: int) -> Any:
    words = builder.bitcast(address, cgutils.intp_t.as_pointer())
    start = builder.gep(words, [cgutils.intp_t(_words_in(context, kind.types[:index]))], inbounds=True)
    return builder.bitcast(start, context.get_value_type(kind[index]).as_pointer())


def _words_in(context: Any, members: Any) -> int:
    return sum(-(-context.get_abi_sizeof(context.get_value_type(member)) // WORD_BYTES) for member in members)
