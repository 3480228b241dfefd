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
from filelock import BaseFileLock, FileLock, Timeout
from numba.core import compiler, serialize

ENGINE_FOLDER = Path(__file__).parent.parent
SETTING = "SUPPLYLINE_CACHE_DIR"
STAND_IN = "SUPPLYLINE_TEMPORARY_CACHE"
ADVICE = f"set {SETTING} to keep it"


def keep_compiled(dispatcher: Any, source_folder: Path, purpose: str) -> None:
    dispatcher._cache = _Cache(dispatcher, source_folder, purpose)


def fingerprint(source_folder: Path) -> str:
    """A hash of everything that decides what the code in `source_folder` compiles to."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK} {numba.config.OPT}".encode())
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
        for root in _roots():
            if found := _load(root / self._folder / name, context):
                return found
        with _turn_to_compile(Path(self._folder, name), self._purpose) as path:
            return _load(path, context) or self._compile(signature, path)

    def _compile(self, signature: Any, path: Path) -> Any:
        lasts = path.is_relative_to(_roots()[0])
        _say(f"compiling {self._purpose} ({'once; later runs load it' if lasts else ADVICE})")
        with _collector_paused():
            result = self._dispatcher._compiler.compile(signature, None)
        _save(path, serialize.dumps(result._reduce()))
        return result


_fingerprint_at_import = functools.cache(fingerprint)


def _say(news: str) -> None:
    print(f"supplyline: {news}", file=sys.stderr)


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


def _save(path: Path, contents: bytes) -> None:
    """Not by `write_atomically`, since the engine imports nothing that its fingerprint leaves out."""
    partial = path.with_suffix(".partial")
    try:
        partial.write_bytes(hashlib.sha256(contents).digest() + contents)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        _say(f"cannot keep the compiled code in {path.parent}: {error.strerror}")


def _roots() -> list[Path]:
    """The cache, and then any temporary folder that stands in for it."""
    lasting = os.environ.get(SETTING) or numba.config.CACHE_DIR or platformdirs.user_cache_dir("supplyline")
    return [Path(root) for root in (lasting, os.environ.get(STAND_IN)) if root]


@contextlib.contextmanager
def _turn_to_compile(name: Path, purpose: str) -> Iterator[Path]:
    """Where to write, for as long as no other process may."""
    try:
        path = _roots()[0] / name
        lock = _lock(path, purpose)
    except OSError:
        path = _stand_in() / name
        lock = _lock(path, purpose)
    try:
        yield path
    finally:
        lock.release()


def _lock(path: Path, purpose: str) -> BaseFileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=path.parent).close()
    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        _say(f"waiting for another process to compile {purpose}")
        lock.acquire()
    return lock


def _stand_in() -> Path:
    """Named in the environment, so that the workers which this process starts still need not compile."""
    if not Path(os.environ.get(STAND_IN) or os.devnull).is_dir():
        root, owner = tempfile.mkdtemp(prefix="supplyline-"), os.getpid()
        atexit.register(lambda: shutil.rmtree(root, ignore_errors=True) if os.getpid() == owner else None)
        os.environ[STAND_IN] = root
    return Path(os.environ[STAND_IN])
