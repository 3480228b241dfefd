"""Leaving all optimising to the entry points. None of this changes any result.

Numba optimises every function that it compiles and makes machine code of it, together with all that it calls,
and then does so again for each of its callers. Only an entry point's machine code is ever run.
"""

from types import SimpleNamespace
from typing import Any

from numba.core import codegen, compiler


class PieceCompiler(compiler.Compiler):
    """For a function that only compiled code calls."""

    def __init__(self, typing_context: Any, target_context: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing_context, target_context, _Piece(target_context.codegen(), "piece"), *rest)


class _Piece(codegen.CPUCodeLibrary):
    """Unoptimised code, which is there only to be linked into its callers."""

    @property
    def codegen(self) -> Any:
        # An environment holds Python objects for running code. A piece never runs, and uses none.
        return SimpleNamespace(set_env=lambda name, environment: None)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True
