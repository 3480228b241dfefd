"""Keeping compiled code, so that a machine compiles the game once.

Numba's own cache notices a change only in the file of the function that it caches, not in that function's
callees. So here each folder is named after a hash of every source that the function can reach: the engine,
and the function's own folder. Compiled code must import from nowhere else. Where those sources lie is no
part of the name, so all installs of a version share their code.
"""

import atexit
import contextlib
import functools
import gc
import hashlib
import os
import pickle
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import FileLock
from numba.core import compiler, serialize

ENGINE_FOLDER = Path(__file__).parent.parent
SETTING = "SUPPLYLINE_CACHE_DIR"


def keep_compiled(dispatcher: Any, source_folder: Path, purpose: str) -> None:
    dispatcher._cache = _Cache(dispatcher, source_folder, purpose)


def fingerprint(source_folder: Path) -> str:
    """A hash of everything that decides what the code in `source_folder` compiles to."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for folder in (ENGINE_FOLDER, source_folder):
        for source in sorted(folder.rglob("*.py")):
            digest.update(source.relative_to(folder).as_posix().encode() + source.read_bytes())
    return digest.hexdigest()[:20]


class _Cache:
    """A file for each signature and processor. Processes that miss together wait for the first to compile."""

    cache_path = None  # Numba reports this among its statistics

    def __init__(self, dispatcher: Any, source_folder: Path, purpose: str) -> None:
        self._dispatcher, self._purpose = dispatcher, purpose
        # Taken now, as the sources are imported: they may be edited before the first call.
        self._folder = _fingerprint_at_import(source_folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Never a miss: compiling here lets the lock be held for just as long as that takes."""
        target = repr((signature, context.codegen().magic_tuple(), sys.implementation.cache_tag))
        name = f"{self._dispatcher.__name__}-{hashlib.sha256(target.encode()).hexdigest()[:16]}"
        if found := _load(_root() / self._folder / name, context):
            return found
        folder, lasts = _writable_folder(self._folder)
        with FileLock(folder / f"{name}.lock"):
            return _load(folder / name, context) or self._compile(signature, folder / name, lasts)

    def _compile(self, signature: Any, path: Path, lasts: bool) -> Any:
        note = "once; later runs load it" if lasts else f"set {SETTING} to keep it"
        print(f"supplyline: compiling {self._purpose} ({note})", file=sys.stderr)
        with _collector_paused():
            result = self._dispatcher._compiler.compile(signature, None)
        contents, partial = serialize.dumps(result._reduce()), path.with_suffix(".partial")
        with contextlib.suppress(OSError):  # a full disk costs only another compile
            partial.write_bytes(hashlib.sha256(contents).digest() + contents)
            partial.replace(path)
        return result


_fingerprint_at_import = functools.cache(fingerprint)


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Compiling makes millions of objects that last, and Python would keep looking through them all."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _load(path: Path, context: Any) -> Any:
    """None if the file is missing or damaged: damaged machine code could do anything."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    size = hashlib.sha256().digest_size
    if stored[:size] != hashlib.sha256(stored[size:]).digest():
        return None
    return compiler.CompileResult._rebuild(context, *pickle.loads(stored[size:]))


def _root() -> Path:
    return Path(
        os.environ.get(SETTING) or numba.config.CACHE_DIR or platformdirs.user_cache_dir("supplyline")
    )


def _writable_folder(name: str) -> tuple[Path, bool]:
    """The folder for one fingerprint, and whether it outlasts this process."""
    try:
        (_root() / name).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=_root() / name).close()
    except OSError:
        _move_to_a_temporary_root()
        (_root() / name).mkdir()
    return _root() / name, _root() not in _temporary_roots


_temporary_roots: set[Path] = set()


def _move_to_a_temporary_root() -> None:
    """Through the environment, so that the workers which this process starts still need not compile."""
    root, owner = tempfile.mkdtemp(prefix="supplyline-"), os.getpid()
    atexit.register(lambda: shutil.rmtree(root, ignore_errors=True) if os.getpid() == owner else None)
    os.environ[SETTING] = root
    _temporary_roots.add(Path(root))
