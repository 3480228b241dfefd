"""How compiled functions take their arguments. None of this changes any result.

Left to itself, Numba compiles a function again for each mixture of integer widths that records give it, and
passes a named tuple as every word of every array in it: well over a hundred, for the world. Here integers
are widened to 64 bits, and named tuples go by reference unless the function is inlined.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import lower_cast, models, register_model

from .linking import PieceCompiler


def register(function: Callable[..., Any], options: dict[str, Any]) -> None:
    """Like Numba's `register_jitable`, with this module's way of passing arguments."""
    options = options | {"no_cpython_wrapper": True, "pipeline_class": PieceCompiler}
    plain = templates.make_overload_template(function, lambda *args: function, options, False, "never")

    carrier = _InPieces if options.get("forceinline") else _ByReference

    def generic(template: Any, args: Any, keywords: Any) -> Any:
        return plain.generic(template, tuple(_passed_as(arg, carrier) for arg in args), keywords)

    template = type(plain)(plain.__name__, (plain,), {"generic": generic})
    templates.infer(template)
    templates.infer_global(function, types.Function(template))


def _passed_as(argument: Any, carrier: type) -> Any:
    if isinstance(argument, types.Integer):
        return types.int64
    if isinstance(argument, types.NamedTuple):
        return carrier(argument.types, argument.instance_class)
    return argument


class _InPieces(types.NamedTuple):
    """For a function that is inlined. By reference, it would read the members again after every write."""

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.instance_class.__name__, ()


class _ByReference(_InPieces):
    pass


@register_model(_InPieces)
class _InPiecesModel(models.StructModel):
    """The tuple's members, and after them the address of a copy of the whole."""

    def __init__(self, manager: Any, kind: Any) -> None:
        members = [(f"f{index}", member) for index, member in enumerate(kind)]
        super().__init__(manager, kind, [*members, ("address", types.voidptr)])


@register_model(_ByReference)
class _ByReferenceModel(_InPiecesModel):
    """Only the address is passed."""

    def get_argument_type(self) -> Any:
        return cgutils.voidptr_t

    def as_argument(self, builder: Any, value: Any) -> Any:
        return self.get(builder, value, "address")

    def from_argument(self, builder: Any, address: Any) -> Any:
        value = builder.load(builder.bitcast(address, self.get_value_type().as_pointer()))
        return self.set(builder, value, address, "address")


@lower_cast(_InPieces, _InPieces)
def _pass_on(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    return value


@lower_cast(types.NamedTuple, _InPieces)
def _put_on_the_stack(context: Any, builder: Any, plain: Any, wanted: Any, value: Any) -> Any:
    model = context.data_model_manager[_ByReference(plain.types, plain.instance_class)]
    place = cgutils.alloca_once(builder, model.get_value_type())
    for index in range(len(plain)):
        builder.store(builder.extract_value(value, index), cgutils.gep_inbounds(builder, place, 0, index))
    return model.from_argument(builder, builder.bitcast(place, cgutils.voidptr_t))
