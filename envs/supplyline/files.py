"""Finding and writing users' files."""

import errno
import os
import secrets
import shutil
import time
from pathlib import Path

PathLike = str | os.PathLike[str]

# Windows will not rename over a file that is open, as it is for a moment in a viewer or a virus scanner.
RETRY_SECONDS = (0.01, 0.05, 0.1, 0.2, 0.4, 0.8)


def with_home(name: str) -> str:
    """With a leading `~` read as a shell would. One that names no user stays, as does all other text."""
    return os.path.expanduser(name)  # noqa: PTH111 - a Path would respell it, and raise for those


def expanded(path: PathLike) -> Path:
    return Path(with_home(os.fspath(path)))


def write_atomically(path: PathLike, content: bytes) -> None:
    """Whenever the process or the disk gives out, `path` is either as it was or complete.

    A link is followed, an old file's permissions are kept, and any `OSError` names `path`.
    """
    file = expanded(path)
    try:
        if file.exists() and not file.is_file():  # such as a pipe, which must stay one
            file.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(file)), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(file)) from None


def _replace(target: Path, content: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _rename(partial, target)
    finally:
        partial.unlink(missing_ok=True)


def _rename(source: Path, target: Path) -> None:
    for seconds in RETRY_SECONDS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(seconds)
    source.replace(target)
