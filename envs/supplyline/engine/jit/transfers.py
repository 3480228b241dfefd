"""`engine.lanes` as LLVM's vectors: reading them from arrays, and writing them back."""

import collections
import functools
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature

from . import lanes
from .lanes import LANES
from .vectors import Vector, call_intrinsic, numbers, primitive

WORD_BITS = 32
WORD_BYTES = 4
CHUNK_WORDS = 4  # read from a record at once: what every vector unit can shuffle quickly

assert LANES == 2 * CHUNK_WORDS, "the shuffles below are for eight lanes"

INTEGERS, TRUTHS = Vector(types.int32), Vector(types.boolean)


def _lanes_of(item: Any) -> Any:
    """What eight such items become. A record's fields of over a word are left out."""
    if isinstance(item, types.Record):
        fields = {name: kind for name in item.fields if (kind := _lanes_of(item.typeof(name))) is not None}
        return types.NamedTuple(list(fields.values()), _tuple_class(tuple(fields)))
    if isinstance(item, types.NestedArray):
        member = _lanes_of(item.dtype)
        return member and types.UniTuple(member, item.shape[0])
    if isinstance(item, types.Integer) and item.bitwidth <= WORD_BITS:
        return INTEGERS
    return TRUTHS if item == types.boolean else None


@functools.cache
def _tuple_class(fields: tuple[str, ...]) -> type:
    return collections.namedtuple("RecordLanes", fields)


class _Items:
    """A contiguous array, as a flat run of items."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        assert kind.layout == "C"
        self.context, self.builder, self.kind = context, builder, kind.dtype
        self.in_llvm = context.get_data_type(kind.dtype)
        self._array = context.make_array(kind)(context, builder, value)

    def address(self, index: Any, of: Any, span: int = 1) -> Any:
        """Where `span` items from `index` on lie, as a pointer to `of`."""
        if self.context.enable_boundscheck:
            for end in (index, self.builder.add(index, index.type(span - 1))):
                cgutils.do_boundscheck(self.context, self.builder, end, self._array.nitems)
        return self.builder.bitcast(self.builder.gep(self._array.data, [index]), of.as_pointer())

    def store(self, start: Any, vector: Any) -> None:
        stored = ir.VectorType(self.in_llvm, LANES)
        narrowed = vector if vector.type == stored else self.builder.trunc(vector, stored)
        self.builder.store(narrowed, self.address(start, stored, LANES), align=1)

    def widened(self, stored: Any) -> Any:
        if self.kind == types.float32:
            return stored
        if self.kind == types.boolean:
            return self.builder.icmp_unsigned("!=", stored, ir.Constant(stored.type, None))
        return (self.builder.sext if self.kind.signed else self.builder.zext)(stored, INTEGERS.in_llvm)


@primitive(
    lanes.take, lambda array, _: signature(_lanes_of(array.dtype), array, INTEGERS), types.Array, Vector
)
def _take(context: Any, builder: Any, call: Any, values: Any) -> Any:
    items, places = (
        _Items(context, builder, call.args[0], values[0]),
        list(map(cgutils.int32_t, range(LANES))),
    )
    indices = [builder.zext(builder.extract_element(values[1], place), cgutils.intp_t) for place in places]
    if isinstance(items.kind, types.Record):
        return _unpack(items, items.kind, 0, _words_at(items, indices))
    taken = ir.Constant(ir.VectorType(items.in_llvm, LANES), None)
    for place, index in zip(places, indices, strict=True):
        taken = builder.insert_element(taken, builder.load(items.address(index, items.in_llvm)), place)
    return items.widened(taken)


def _type_across(array: Any, start: Any) -> Any:
    kind = Vector(types.float32) if array.dtype == types.float32 else _lanes_of(array.dtype)
    return signature(kind, array, types.intp)


@primitive(lanes.across, _type_across, types.Array, types.Integer)
def _across(context: Any, builder: Any, call: Any, values: Any) -> Any:
    items, start = _Items(context, builder, call.args[0], values[0]), values[1]
    if isinstance(items.kind, types.Record):
        indices = [builder.add(start, start.type(lane)) for lane in range(LANES)]
        return _unpack(items, items.kind, 0, _words_at(items, indices))
    return items.widened(
        builder.load(items.address(start, ir.VectorType(items.in_llvm, LANES), LANES), align=1)
    )


def _words_at(items: _Items, indices: list[Any]) -> list[Any]:
    """A vector for each word of the records. LLVM drops the reads of chunks in which no field is used."""
    builder, (size, spare) = items.builder, divmod(items.kind.size, WORD_BYTES)
    assert spare == 0
    starts = [items.address(index, cgutils.int32_t) for index in indices]
    words: list[Any] = []
    for first in range(0, size, CHUNK_WORDS):
        chunk = ir.VectorType(cgutils.int32_t, min(CHUNK_WORDS, size - first))
        places = [
            builder.bitcast(builder.gep(start, [cgutils.intp_t(first)]), chunk.as_pointer())
            for start in starts
        ]
        words += _transposed(builder, [builder.load(place, align=WORD_BYTES) for place in places])
    return words


def _transposed(builder: Any, chunks: list[Any]) -> list[Any]:
    """From a chunk for each lane to a vector for each word, by the shuffles that cost least."""
    width = chunks[0].type.count

    def joined(first: Any, second: Any) -> Any:
        return builder.shuffle_vector(first, second, numbers(range(2 * first.type.count)))

    def mixed(first: Any, second: Any, *picks: int) -> Any:
        """The same four picks, from among the eight words of two chunks, in each half of the vectors."""
        places = (half + pick % 4 + LANES * (pick // 4) for half in (0, 4) for pick in picks)
        return builder.shuffle_vector(first, second, numbers(places))

    if width < CHUNK_WORDS:
        low, high = (joined(joined(*chunks[n : n + 2]), joined(*chunks[n + 2 : n + 4])) for n in (0, 4))
        return [
            builder.shuffle_vector(low, high, numbers(range(n, LANES * width, width))) for n in range(width)
        ]
    a, b, c, d = (joined(*chunks[row::CHUNK_WORDS]) for row in range(CHUNK_WORDS))
    halves = [(mixed(a, b, *picks), mixed(c, d, *picks)) for picks in ((0, 4, 1, 5), (2, 6, 3, 7))]
    return [mixed(*half, *picks) for half in halves for picks in ((0, 1, 4, 5), (2, 3, 6, 7))]


def _unpack(items: _Items, item: Any, offset: int, words: list[Any]) -> Any:
    """The lanes of whatever lies at an offset in the records."""
    kind = _lanes_of(item)
    if isinstance(kind, Vector):
        return _field(items.builder, item, words[offset // WORD_BYTES], 8 * (offset % WORD_BYTES))
    if isinstance(item, types.Record):
        parts = [(item.typeof(name), item.offset(name)) for name in kind.fields]
    else:
        parts = [(item.dtype, offset + n * item.dtype.bitwidth // 8) for n in range(len(kind))]
    return items.context.make_tuple(items.builder, kind, [_unpack(items, *part, words) for part in parts])


def _field(builder: Any, item: Any, word: Any, first_bit: int) -> Any:
    """Shifted to the top of the word and back, which drops its neighbours and extends its sign."""
    is_truth = item == types.boolean
    spare = WORD_BITS - (8 if is_truth else item.bitwidth)
    at_top = builder.shl(word, numbers([spare - first_bit] * LANES))
    value = (builder.lshr if is_truth or not item.signed else builder.ashr)(at_top, numbers([spare] * LANES))
    return builder.icmp_unsigned("!=", value, numbers([0] * LANES)) if is_truth else value


def _type_put(array: Any, start: Any, given: Vector) -> Any:
    return signature(types.none, array, types.intp, Vector(array.dtype) if given.of_floats else INTEGERS)


@primitive(lanes.put, _type_put, types.Array, types.Integer, Vector)
def _put(context: Any, builder: Any, call: Any, values: Any) -> Any:
    _Items(context, builder, call.args[0], values[0]).store(values[1], values[2])
    return context.get_dummy_value()


def _type_put_chosen(array: Any, *rest: Any) -> Any:
    return signature(types.intp, array, types.intp, INTEGERS, types.intp)


@primitive(lanes.put_chosen, _type_put_chosen, types.Array, types.Integer, Vector, types.Integer)
def _put_chosen(context: Any, builder: Any, call: Any, values: Any) -> Any:
    array, start, given, chosen = values
    truths = builder.bitcast(builder.trunc(chosen, ir.IntType(LANES)), TRUTHS.in_llvm)
    packed = call_intrinsic(builder, "experimental.vector.compress", given.type, [given, truths, given])
    _Items(context, builder, call.args[0], array).store(start, packed)
    return builder.add(start, builder.ctpop(chosen))
