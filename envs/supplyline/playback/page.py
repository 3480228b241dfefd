"""A replay as one page, made from the sources in `viewer`."""

import base64
import html
import json
import re
import string
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..replay.frames import TRUTH, Frames
from ..replay.layout import MARGIN
from ..replay.packing import pack
from ..replay.rows import TABLES, Kind
from . import fonts, palette, symbols
from .sheet import TERRITORY_RADIUS

VIEWER = Path(__file__).parent / "viewer"
_FOLDER = re.compile(rb'(?<= from ")[^"]*/')  # in an import


def page(frames: Frames, viewpoint: int, agents: Mapping[str, str]) -> str:
    """All of `frames` goes in, so a side's page must be given only that side's."""
    contents, tables = pack(frames)
    head = contents.model_dump(mode="json") | {
        "viewpoints": list(range(len(frames.setting.sides) + 1)) if viewpoint == TRUTH else [viewpoint],
        "agents": [agents.get(side, "") for side in frames.setting.side_names],
        "wordy": {
            name: [key for key, kind in table.items() if kind == Kind.WORD] for name, table in TABLES.items()
        },
        "style": _style(),
    }
    return string.Template(_source("page.html")).substitute(
        title=html.escape(fonts.one_line(frames.setting.name)),
        style=_source("style.css"),
        modules=json.dumps({"imports": _modules()}, indent=0),
        # In base 64, so that nothing in a name can be read as markup.
        replay=_base64(zlib.compress(json.dumps(head).encode() + b"\n" + tables)),
    )


def _style() -> dict[str, Any]:
    def constants(module: object) -> dict[str, Any]:
        return {name: value for name, value in vars(module).items() if re.fullmatch("[A-Z][A-Z_]*", name)}

    return {
        "palette": constants(palette),
        "symbols": constants(symbols),
        "radius": TERRITORY_RADIUS,
        "margin": MARGIN,
    }


def _modules() -> dict[str, str]:
    """An import map of data addresses. These have no folder, so modules import each other by bare names."""
    return {
        path.name: f"data:text/javascript;charset=utf-8;base64,{_base64(_FOLDER.sub(b'', path.read_bytes()))}"
        for path in sorted(VIEWER.rglob("*.js"))
    }


def _source(name: str) -> str:
    return (VIEWER / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
