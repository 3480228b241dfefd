"""Writes an atlas in the format that `load_atlas` reads."""

import io
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from supplyline.files import write_atomically
from supplyline.scenario.atlas import (
    FORMAT_VERSION,
    LAYERS,
    LAYERS_FILE,
    TABLES_FILE,
    Atlas,
    AtlasCity,
    Country,
)


def write_atlas(atlas: Atlas, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    layers = io.BytesIO()
    np.savez_compressed(layers, **{layer: getattr(atlas, layer) for layer in LAYERS})
    write_atomically(folder / LAYERS_FILE, layers.getvalue())
    tables = f'"countries": {_table(atlas.countries)},\n"cities": {_table(atlas.cities)}'
    text = f'{{\n"format": {FORMAT_VERSION},\n{tables}\n}}\n'
    write_atomically(folder / TABLES_FILE, text.encode())


def _table(rows: Iterable[Country | AtlasCity]) -> str:
    """One row a line, so that a change to one city is one line of a diff."""
    return "[\n" + ",\n".join(json.dumps(asdict(row), ensure_ascii=False) for row in rows) + "\n]"
