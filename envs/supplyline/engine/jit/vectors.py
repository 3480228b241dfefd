"""`engine.lanes` as LLVM's vectors: their type and their arithmetic. LLVM fits them to any processor."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature, templates
from numba.extending import lower_builtin, lower_cast, models, register_model

from . import lanes
from .lanes import LANES

# From the narrowest to the widest. Where two meet, the wider wins.
_ELEMENTS = {
    types.boolean: ir.IntType(1),
    types.int32: ir.IntType(32),
    types.float32: ir.FloatType(),
    types.float64: ir.DoubleType(),
}


class Vector(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"lanes of {element}")

    @property
    def of_floats(self) -> bool:
        return isinstance(self.element, types.Float)

    @property
    def in_llvm(self) -> Any:
        return ir.VectorType(_ELEMENTS[self.element], LANES)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, kind.in_llvm)


def primitive(function: Callable[..., Any], typing: Callable[..., Any], *takes: Any) -> Callable[..., Any]:
    """Compile `function` by the decorated code. `typing` gives a call's signature, or None if it has none."""

    class Call(templates.AbstractTemplate):
        key = function

        def generic(self, args: Any, keywords: Any) -> Any:
            return typing(*args)

    templates.infer_global(function, types.Function(Call))
    return lower_builtin(function, *takes)


def numbers(values: Any) -> Any:
    """A constant vector, such as picks the lanes of a shuffle."""
    values = list(values)
    return ir.Constant(ir.VectorType(cgutils.int32_t, len(values)), values)


def call_intrinsic(builder: Any, name: str, result: Any, values: list[Any]) -> Any:
    """One of LLVM's functions, in its version for the first value's type."""
    version = f"llvm.{name}.v{values[0].type.count}{values[0].type.element.intrinsic_name}"
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, version), values)


@lower_cast(types.Number, Vector)
@lower_cast(types.Boolean, Vector)
@lower_cast(types.IntEnumMember, Vector)
def _in_every_lane(context: Any, builder: Any, given: Any, wanted: Vector, value: Any) -> Any:
    blank = ir.Constant(wanted.in_llvm, None)
    value = context.cast(builder, value, given, wanted.element)
    first = builder.insert_element(blank, value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, blank, numbers([0] * LANES))


@lower_cast(Vector, Vector)
def _convert(context: Any, builder: Any, given: Vector, wanted: Vector, value: Any) -> Any:
    if given.element == types.boolean:
        convert = builder.uitofp if wanted.of_floats else builder.zext
    elif given.element == types.int32:
        convert = builder.sitofp
    elif wanted.of_floats:
        convert = builder.fpext if wanted.element == types.float64 else builder.fptrunc
    else:
        convert = builder.fptosi
    return convert(value, wanted.in_llvm)


def _common(*operands: Any, at_least: Any = types.boolean) -> Vector | None:
    """The type in which operands meet, as in NumPy. None unless one is a vector."""
    elements = {operand.element for operand in operands if isinstance(operand, Vector)}
    if not elements:
        return None
    if any(isinstance(operand, types.Float) for operand in operands) and types.float32 not in elements:
        elements.add(types.float64)
    if any(isinstance(operand, types.Integer | types.IntEnumMember) for operand in operands):
        elements.add(types.int32)
    return Vector(max(at_least, *elements, key=list(_ELEMENTS).index))


def _define_binary(function: Any, emit: Callable[..., Any], at_least: Any, gives: Any = None) -> None:
    def typing(*operands: Any) -> Any:
        kind = _common(*operands, at_least=at_least)
        return kind and signature(Vector(gives or kind.element), kind, kind)

    @primitive(function, typing, Vector, Vector)
    def _(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return emit(builder, call.args[0].of_floats, *values)


def _instruction(for_integers: str, for_floats: str = "") -> Callable[..., Any]:
    return lambda builder, floats, *pair: getattr(builder, for_floats if floats else for_integers)(*pair)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, floats, *pair: (builder.fcmp_ordered if floats else builder.icmp_signed)(
        sign, *pair
    )


def _extreme(sign: str) -> Callable[..., Any]:
    return lambda builder, floats, *pair: builder.select(_comparison(sign)(builder, floats, *pair), *pair)


for _function, _emit in {
    operator.add: _instruction("add", "fadd"),
    operator.sub: _instruction("sub", "fsub"),
    operator.mul: _instruction("mul", "fmul"),
    operator.floordiv: _instruction("udiv"),
    operator.rshift: _instruction("ashr"),
    lanes.lesser: _extreme("<"),
    lanes.greater: _extreme(">"),
}.items():
    _define_binary(_function, _emit, types.int32)
_define_binary(operator.truediv, _instruction("", "fdiv"), types.float32)
_define_binary(operator.and_, _instruction("and_"), types.boolean)
_define_binary(operator.or_, _instruction("or_"), types.boolean)
for _name, _sign in {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}.items():
    _define_binary(getattr(operator, _name), _comparison(_sign), types.int32, gives=types.boolean)


def _type_where(truths: Vector, *options: Any) -> Any:
    kind = _common(truths, *options)
    return signature(kind, truths, kind, kind)


@primitive(lanes.where, _type_where, Vector, Vector, Vector)
def _where(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.select(*values)


@primitive(lanes.as_integers, lambda kind: signature(Vector(types.int32), kind), Vector)
@primitive(lanes.as_float32, lambda kind: signature(Vector(types.float32), kind), Vector)
def _converted(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return context.cast(builder, values[0], call.args[0], call.return_type)


@primitive(lanes.square_root, lambda kind: signature(kind, kind), Vector)
def _square_root(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return call_intrinsic(builder, "sqrt", values[0].type, list(values))


@primitive(lanes.lowest, lambda kind: signature(types.int32, kind), Vector)
def _lowest(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return call_intrinsic(builder, "vector.reduce.smin", cgutils.int32_t, list(values))


@primitive(lanes.bits_of, lambda kind: signature(types.int64, kind), Vector)
def _bits_of(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.zext(builder.bitcast(values[0], ir.IntType(LANES)), ir.IntType(64))


@primitive(lanes.counting, lambda: signature(Vector(types.int32)))
def _counting(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return numbers(range(LANES))


def _type_lane(kind: Any, index: Any) -> Any:
    return signature(kind.element, kind, types.int64) if isinstance(kind, Vector) else None


@primitive(operator.getitem, _type_lane, Vector, types.Integer)
def _lane(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.extract_element(*values)
