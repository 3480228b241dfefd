"""The replay file: a line that names the format, then one xz stream of a line of JSON and the tables."""

import json
import lzma
import re
from typing import BinaryIO

from pydantic import ValidationError

from .chronicle import Chronicle
from .errors import ReplayError
from .packing import MOST_VALUES, Contents, pack, unpack
from .script import Script
from .setting import Stored

FORMAT = 1
SIGNATURE = b"supplyline replay "
MOST_JSON_BYTES = 64 * 2**20
MOST_BYTES = MOST_VALUES  # unpacked; no value takes less than a byte
MOST_LZMA_MEMORY = 2**27

# Columns have no alignment, and a byte says little about the next, so the coder is told to expect neither.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "lc": 0, "lp": 0, "pb": 0}]


class _Head(Stored):
    script: Script
    contents: Contents


def to_bytes(script: Script, chronicle: Chronicle) -> bytes:
    contents, tables = pack(chronicle)
    parts = {"script": dict(script), "contents": contents.model_dump(mode="json")}
    head = json.dumps(parts, separators=(",", ":")).encode() + b"\n"
    _check_size(len(head), len(head) + len(tables))
    return b"%s%d\n%s" % (SIGNATURE, FORMAT, lzma.compress(head + tables, filters=_FILTERS))


def read(file: BinaryIO) -> tuple[Script, Chronicle]:
    _check_first_line(file.readline(len(SIGNATURE) + 10))
    payload = _decompressed(file.read(MOST_BYTES + 1))
    end = payload.find(b"\n") + 1
    _check_size(end, len(payload))
    try:
        head = _Head.model_validate(json.loads(payload[:end]))
        if head.contents.turns != len(head.script.answers):
            raise ReplayError("its orders and its tables are of different numbers of turns")
        return head.script, unpack(head.contents, memoryview(payload)[end:])
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        key = ascii(".".join(map(str, fault["loc"]))[:100])
        raise ReplayError(f"the file is damaged at {key}: {fault['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise ReplayError(f"the file is damaged: {error}") from None


def _check_first_line(line: bytes) -> None:
    found = re.fullmatch(SIGNATURE + rb"(\d+)\n", line)
    if found is None and (b"%s%d" % (SIGNATURE, FORMAT)).startswith(line):
        raise ReplayError("the file is cut short" if line else "the file is empty")
    if found is None:
        raise ReplayError("it is not a Supplyline replay")
    if int(found[1]) != FORMAT:
        raise ReplayError(
            f"it is in format {int(found[1])}, and this release reads up to {FORMAT}; upgrade Supplyline"
        )


def _decompressed(data: bytes) -> bytes:
    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ, MOST_LZMA_MEMORY)
    try:
        payload = stream.decompress(data, MOST_BYTES + 1)
    except lzma.LZMAError:
        raise ReplayError("the file is damaged: its contents do not pass their checks") from None
    _check_size(0, max(len(data), len(payload)))
    if not stream.eof:
        raise ReplayError("the file is cut short")
    if stream.unused_data:
        raise ReplayError("the file is damaged: more follows the end of the replay")
    return payload


def _check_size(head: int, whole: int) -> None:
    for what, size, most in (("scenario and orders", head, MOST_JSON_BYTES), ("contents", whole, MOST_BYTES)):
        if size > most:
            raise ReplayError(f"its {what} are over the limit of {most // 2**20} MB unpacked")
