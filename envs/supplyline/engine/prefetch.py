"""Asking the processor for memory before it is needed.

A batch of games does not fit in the cache. Fetching a game's arrays all at once takes a fraction of the
time that it takes to wait for them piece by piece.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

LINE_BYTES = 64
MOST_BYTES = 32 * 1024  # on a large map, most of an array goes unread


def prefetch(array: Any) -> None:
    """Start loading a contiguous array into the cache. It changes nothing, and uncompiled does nothing."""


@overload(prefetch, jit_options={"_nrt": False, "forceinline": True}, strict=False)
def _compiled_prefetch(array: Any) -> Callable[[Any], None]:
    def implementation(array: Any) -> None:
        for offset in range(0, min(array.size * array.itemsize, MOST_BYTES), LINE_BYTES):
            _prefetch_line(array, offset)

    return implementation


@intrinsic
def _prefetch_line(typing_context: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.gep(builder.bitcast(data, cgutils.voidptr_t), [arguments[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, into_level_two, as_data = map(cgutils.int32_t, (0, 2, 1))
        builder.call(function, [address, for_reading, into_level_two, as_data])
        return context.get_dummy_value()

    return types.void(array, types.intp), generate
