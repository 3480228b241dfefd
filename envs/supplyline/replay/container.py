"""The replay file: a line that names the format, a zlib stream of JSON, and an xz stream of tables."""

import itertools
import json
import lzma
import re
import zlib
from pathlib import Path
from typing import BinaryIO

from pydantic import Field, ValidationError

from ..messages import first_fault, unknown_version
from .errors import ReplayError
from .frames import Frames
from .input_log import InputLog
from .packing import CODER, MOST_VALUES, Contents, pack, unpack
from .setting import Stored

FORMAT = 1
SIGNATURE = b"supplyline replay "
MOST_JSON_BYTES = 64 * 2**20
MOST_TABLE_BYTES = MOST_VALUES  # no value takes less than a byte
MOST_LZMA_MEMORY = 2**27
PIECE = 2**20

# Text that the JSON can refer back to, which saves 2 kB. It is part of the format, and must never change.
PRIMER = Path(__file__).parent / "primer.txt"

_FILTERS = [CODER | {"preset": 6, "nice_len": 273}]


class _Head(Stored):
    input_log: InputLog = Field(alias="script")
    contents: Contents


def to_bytes(input_log: InputLog, frames: Frames) -> bytes:
    contents, tables = pack(frames)
    parts = {"script": dict(input_log), "contents": contents.model_dump(mode="json")}
    return joined(json.dumps(parts, separators=(",", ":")).encode(), tables)


def joined(text: bytes, tables: bytes) -> bytes:
    _check_size(text, tables)
    stream = zlib.compressobj(9, zdict=PRIMER.read_bytes())
    streams = stream.compress(text) + stream.flush() + lzma.compress(tables, filters=_FILTERS)
    return b"%s%d\n%s" % (SIGNATURE, FORMAT, streams)


def parted(file: BinaryIO) -> tuple[bytes, bytes]:
    """Its JSON and its tables, neither unpacked past its limit."""
    _check_first_line(file.readline(len(SIGNATURE) + 10))
    first = zlib.decompressobj(zdict=PRIMER.read_bytes())
    second = lzma.LZMADecompressor(lzma.FORMAT_XZ, MOST_LZMA_MEMORY)
    try:
        text = first.decompress(_rest(file), MOST_JSON_BYTES + 1)
        tables = second.decompress(first.unused_data, MOST_TABLE_BYTES + 1)
    except (zlib.error, lzma.LZMAError):
        raise ReplayError("the file is damaged: its contents do not pass their checks") from None
    _check_size(text, tables)
    if not second.eof:
        raise ReplayError("the file is cut short")
    if second.unused_data:
        raise ReplayError("the file is damaged: more follows the end of the replay")
    return text, tables


def read(file: BinaryIO) -> tuple[InputLog, Frames]:
    text, tables = parted(file)
    try:
        head = _Head.model_validate(json.loads(text))
        if head.contents.turns != len(head.input_log.answers):
            raise ReplayError("its orders and its tables are of different numbers of turns")
        return head.input_log, unpack(head.contents, memoryview(tables))
    except ValidationError as error:
        raise ReplayError(f"the file is damaged: {first_fault(error)}") from None
    except (ValueError, RecursionError) as error:
        raise ReplayError(f"the file is damaged: {error}") from None


def _check_first_line(line: bytes) -> None:
    found = re.fullmatch(SIGNATURE + rb"(\d+)\n", line)
    if found is None and (b"%s%d" % (SIGNATURE, FORMAT)).startswith(line):
        raise ReplayError("the file is cut short" if line else "the file is empty")
    if found is None:
        raise ReplayError("it is not a Supplyline replay")
    if int(found[1]) != FORMAT:
        raise ReplayError(unknown_version("it", "format", int(found[1]), FORMAT))


def _rest(file: BinaryIO) -> bytes:
    """In pieces, since one read would take the memory for the largest file that is allowed."""
    most = (MOST_JSON_BYTES + MOST_TABLE_BYTES) // PIECE + 2
    return b"".join(itertools.islice(iter(lambda: file.read(PIECE), b""), most))


def _check_size(text: bytes, tables: bytes) -> None:
    for what, part, most in (
        ("scenario and orders", text, MOST_JSON_BYTES),
        ("tables", tables, MOST_TABLE_BYTES),
    ):
        if len(part) > most:
            raise ReplayError(f"its {what} are over the limit of {most // 2**20} MB unpacked")
