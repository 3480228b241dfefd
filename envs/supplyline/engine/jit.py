"""The decorators that compile the game, and the cache that keeps it compiled.

Numba notices a change only in the file of the function that it caches, not in that function's callees.
So each cache folder is named after a hash of every source that the function can reach: the engine, and
the function's own folder. Compiled code must import from nowhere else.
"""

import functools
import hashlib
import inspect
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import register_jitable

from .calling import register

Function = TypeVar("Function", bound=Callable[..., Any])

ENGINE_FOLDER = Path(__file__).parent

# Without Numba's runtime nothing can allocate, and in return no call counts references to its arrays.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile `function` into whichever entry point calls it. Called from Python, it stays Python."""
    register(function, _OPTIONS)
    return function


def inlined(function: Function) -> Function:
    """Like `compiled`, for a helper in a hot loop: passing it the world would cost more than its work."""
    register(function, _OPTIONS | {"forceinline": True})
    return function


def outlined(function: Function) -> Function:
    """Like `compiled`, but kept out of line even when its caller is `inlined`, which Numba would pass on."""
    register(function, _OPTIONS | {"forceinline": False})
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
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        if not numba.config.DISABLE_JIT:
            _announcer.purposes[dispatcher] = purpose
            _enable_cache(dispatcher, cache_folder(Path(inspect.getfile(function)).parent))
        return cast(Function, dispatcher)

    return decorate


@functools.cache
def cache_folder(source_folder: Path) -> Path | None:
    """Where the compiled code of `source_folder` is kept, or None if nowhere can be written."""
    root = os.environ.get("SUPPLYLINE_CACHE_DIR") or numba.config.CACHE_DIR
    folder = Path(root or platformdirs.user_cache_dir("supplyline")) / fingerprint(source_folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def fingerprint(source_folder: Path) -> str:
    """A hash of everything that decides what the code in `source_folder` compiles to."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for folder in (ENGINE_FOLDER, source_folder):
        for source in sorted(folder.rglob("*.py")):
            digest.update(source.relative_to(folder).as_posix().encode() + source.read_bytes())
    return digest.hexdigest()[:20]


def _enable_cache(dispatcher: Any, folder: Path | None) -> None:
    if folder is None:
        return
    # Numba reads this setting once, here. Putting it back leaves the user's own Numba code alone.
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = users_folder


class _Announcer(event.Listener):
    """Explains the pause when an entry point is not in the cache."""

    def __init__(self) -> None:
        self.purposes: dict[Any, str] = {}

    def on_start(self, compilation: Any) -> None:
        dispatcher = compilation.data["dispatcher"]
        if dispatcher in self.purposes:
            cached = dispatcher.stats.cache_path is not None
            note = "once; later runs load it" if cached else "set SUPPLYLINE_CACHE_DIR to keep it"
            print(f"supplyline: compiling {self.purposes[dispatcher]} ({note})", file=sys.stderr)

    def on_end(self, compilation: Any) -> None:
        pass


_announcer = _Announcer()
event.register("numba:compile", _announcer)
