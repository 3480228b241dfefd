"""Reading a scenario file, however an editor has saved it."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from ...messages import brief
from ..errors import BadKeyError
from .bulk import check_bulk
from .schema import MAX_FILE_BYTES

Document = dict[str, Any]

# What web pages, word processors and East Asian keyboards put in place of spaces, quotes and signs.
_LOOKALIKE = re.compile("[\u00a0\u2000-\u200b\u2013\u2018-\u201e\u202f\u2212\u3000\ufeff\uff01-\uff5e]")


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadKeyError("", f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise BadKeyError("", f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB")
    text = _decode(content)
    check_bulk(text)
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
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _hint(text: str, message: str) -> str:
    """Quote the faulty line, and point out a slip of copying that is hard to see in it."""
    found = re.search(r"\(at line (\d+), column \d+\)$", message)
    if not found:
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip(" \t")
    if line.startswith("```"):
        return "; that line is a Markdown code fence, so delete it"
    if lookalike := _LOOKALIKE.search(line):
        return f"; that line has a {unicodedata.name(lookalike[0]).lower()}"
    return f"; that line is {brief(line)}"
