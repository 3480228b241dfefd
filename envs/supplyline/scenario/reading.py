"""Reading a scenario file, however an editor has saved it."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from .errors import BadKeyError
from .schema import MAX_FILE_BYTES, MAX_UNITS

Document = dict[str, Any]


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadKeyError("", f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise BadKeyError("", f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB")
    text = _decode(content)
    # Parsing is the slow part of loading, so a huge army is refused before it. Ids are counted too,
    # since inline tables have no header. The margin is for units in comments.
    if max(map(text.count, ("[[units]]", "id =", "id="))) > 2 * MAX_UNITS:
        raise BadKeyError("units", f"there are more than the limit of {MAX_UNITS:,} units")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadKeyError("", f"not valid TOML: {error}{_hint(text, str(error))}") from None


def _decode(content: bytes) -> str:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadKeyError("", f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))


def _hint(text: str, message: str) -> str:
    """Point out a character that looks right on screen, if the faulty line has one."""
    found = re.search(r"line (\d+)", message)
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    lookalike = re.search("[\u00a0\u200b\u2018\u2019\u201c\u201d\u2212\ufeff]", line)
    return f"; that line has a {unicodedata.name(lookalike[0]).lower()}" if lookalike else ""
