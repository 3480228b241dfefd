"""Telling LLVM which reads a write cannot affect. None of this changes any result.

Numba says nothing of it, so after any write every field and every array's address must be read again. Here
each access is tagged with its kind of place, as a C compiler would: a field of a type of record, an array's
element of one type, or a named tuple's member. So compiled code must never see one memory as two types.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import ir as statements
from numba.core import lowering

from .calling import TupleAddress


class TaggingLower(lowering.Lower):
    def setup_function(self, descriptor: Any) -> None:
        super().setup_function(descriptor)
        self.builder = _TaggingBuilder(self.entry_block)

    def lower_inst(self, statement: Any) -> None:
        self.builder.place = self._place_touched(statement)
        super().lower_inst(statement)
        self.builder.place = None

    def _place_touched(self, statement: Any) -> str | None:
        match statement:
            case statements.SetAttr():
                return _field(self.typeof(statement.target.name), statement.attr)
            case statements.SetItem() | statements.StaticSetItem():
                return _element(self.typeof(statement.target.name))
            case statements.Assign(value=statements.Expr(op="getattr") as read):
                return _field(self.typeof(read.value.name), read.attr)
            case statements.Assign(value=statements.Expr(op="getitem" | "static_getitem") as read):
                return _element(self.typeof(read.value.name))
        return None


def _field(owner: Any, name: str) -> str | None:
    if isinstance(owner, types.Record):
        return f"{name} at {owner.offset(name)} of {owner.size}"
    return "member" if isinstance(owner, TupleAddress) else None


def _element(array: Any) -> str | None:
    is_plain = isinstance(array, types.Array) and isinstance(array.dtype, types.Number | types.Boolean)
    return str(array.dtype) if is_plain else None


class _TaggingBuilder(ir.IRBuilder):
    """Tags the loads and stores that it makes while `place` is set."""

    place: str | None = None

    def load(self, pointer: Any, *rest: Any, **options: Any) -> Any:
        return self._tagged(super().load(pointer, *rest, **options), pointer)

    def store(self, value: Any, pointer: Any, *rest: Any, **options: Any) -> Any:
        return self._tagged(super().store(value, pointer, *rest, **options), pointer)

    def _tagged(self, access: Any, pointer: Any) -> Any:
        if self.place is not None and not _is_local(pointer):
            start = ir.IntType(64)(0)
            kind = self.module.add_metadata([self.place, self.module.add_metadata(["supplyline"]), start])
            access.set_metadata("tbaa", self.module.add_metadata([kind, kind, start]))
        return access


def _is_local(pointer: Any) -> bool:
    """Numba keeps variables and parts of arrays' descriptions on the stack, whatever the statement."""
    while isinstance(pointer, ir.GEPInstr | ir.CastInstr):
        pointer = pointer.operands[0]
    return isinstance(pointer, ir.AllocaInstr)
