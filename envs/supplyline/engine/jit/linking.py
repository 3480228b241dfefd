"""Optimising the game as one program. None of this changes any result.

Numba optimises every function that it compiles and makes machine code of it, together with all that it calls,
and then does so again for each of its callers. Here a function is only translated, and an entry point links
and optimises all the pieces that it needs, once.
"""

from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler


class _Piece(codegen.CPUCodeLibrary):
    """Unoptimised code, which is there only to be linked into programs."""

    @property
    def codegen(self) -> Any:
        # An environment holds Python objects for running code. A piece never runs, and uses none.
        return SimpleNamespace(set_env=lambda name, environment: None)

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _ColdPiece(_Piece):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration and "alwaysinline" not in function.attributes:
                function.attributes.add("noinline")
        super().add_ir_module(module)


class _Program(codegen.JITCodeLibrary):
    def finalize(self) -> None:
        self._linking_libraries = list(_all_needed_by(self, {}))
        self._exported = {function.name for function in self.get_defined_functions()}
        super().finalize()

    def _optimize_final_module(self) -> None:
        # Once nothing outside can call a piece, LLVM is free to change how it is called.
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = llvm.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _all_needed_by(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    """Only pieces are followed further: Numba's own libraries hold all that they need."""
    for needed in library._linking_libraries:
        if needed not in found:
            found[needed] = None
            if isinstance(needed, _Piece):
                _all_needed_by(needed, found)
    return found


class PieceCompiler(compiler.Compiler):
    """For a function that only compiled code calls."""

    library_class: type = _Piece

    def __init__(self, typing_context: Any, target_context: Any, library: Any, *rest: Any) -> None:
        library = self.library_class(target_context.codegen(), "supplyline")
        library.enable_object_caching()
        super().__init__(typing_context, target_context, library, *rest)


class ColdPieceCompiler(PieceCompiler):
    library_class = _ColdPiece


class ProgramCompiler(PieceCompiler):
    """For an entry point."""

    library_class = _Program
