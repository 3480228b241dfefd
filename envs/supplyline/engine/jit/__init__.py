"""The decorators that compile the game. The modules beside this one adapt Numba to so large a program."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from . import transfers as transfers  # teaches Numba `engine.lanes`
from .cache import keep_compiled
from .calling import register
from .linking import ColdPieceCompiler, PieceCompiler, ProgramCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime nothing can allocate, and in return no call counts references to its arrays.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile `function` into whichever entry point calls it. Called from Python, it stays Python."""
    register(function, pipeline_class=PieceCompiler, forceinline=False, **_OPTIONS)
    return function


def inlined(function: Function) -> Function:
    """Like `compiled`, for a helper in a hot loop: it is copied into every caller."""
    register(function, pipeline_class=PieceCompiler, forceinline=True, **_OPTIONS)
    return function


def outlined(function: Function) -> Function:
    """Like `compiled`, for what is seldom needed: it is kept out of its callers, and their way."""
    register(function, pipeline_class=ColdPieceCompiler, forceinline=False, **_OPTIONS)
    return function


def spliced(function: Function) -> Function:
    """For `world_at`, which returns records: a compiled call would return copies of them.

    Numba prunes what it takes for dead code from a function that it splices into, writes to a record's
    arrays included. So a caller of `world_at` passes the world on, and writes nothing itself.
    """
    return cast(Function, register_jitable(inline="always", **_OPTIONS)(function))


def entry_point(purpose: str) -> Callable[[Function], Function]:
    """Compile a function that Python calls. `purpose` is what the user is told is being compiled."""

    def decorate(function: Function) -> Function:
        dispatcher = numba.njit(nogil=True, pipeline_class=ProgramCompiler, **_OPTIONS)(function)
        if not numba.config.DISABLE_JIT:
            keep_compiled(dispatcher, Path(inspect.getfile(function)).parent, purpose)
        return cast(Function, dispatcher)

    return decorate
