"""A ledger's games as CSV."""

import csv
import io
import unicodedata
from pathlib import Path

from supplyline.internal import write_atomically

from ....portable import canonical
from ..play.records import GameRecord
from .ledger import Ledger

CSV = "games.csv"

_FORMULA_SIGNS = ("=", "+", "-", "@")


def export_csv(ledger: Ledger, path: Path) -> None:
    """A row for each game, with a group of columns for each side."""
    sides = ledger.sides
    columns = ("side", "agent", "score", "points", "fault", "fault_detail")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["game", "seed", "sample", "overrides", "turns"]
        + [f"{column}_{seat}" for seat in range(1, len(sides) + 1) for column in columns]
        + ["rules_version"]
    )
    rules = ledger.record.rules_version
    writer.writerows(map(_inert, [*_row(game, sides), rules]) for game in ledger.games())
    write_atomically(path, text.getvalue().encode())


def _row(game: GameRecord, sides: list[str]) -> list[object]:
    overrides = canonical(game.overrides) if game.overrides else ""
    row: list[object] = [game.number, game.seed, game.sample, overrides, game.turns]
    faults = {fault.side: (fault.kind, fault.detail) for fault in game.faults}
    for seat, columns in enumerate(zip(sides, game.agents, game.scores, game.points, strict=True)):
        row += [*columns, *faults.get(seat, ("", ""))]
    return row


def _inert(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = unicodedata.normalize("NFKC", value).lstrip() if isinstance(value, str) else ""
    return f"'{value}" if text.startswith(_FORMULA_SIGNS) else value
