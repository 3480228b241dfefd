"""Writing files safely."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Whenever the process or the disk gives out, `path` is either as it was or complete."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
