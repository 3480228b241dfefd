"""A unit's counter: a NATO-style symbol over bars for its strength and supply."""

from collections.abc import Sequence

from PIL import ImageDraw

from ..game.reports import UnitReport
from . import fonts, palette

Box = tuple[float, float, float, float]
Stroke = Sequence[tuple[float, float]]  # points within the symbol's frame, from (0, 0) to (1, 1)

_CROSS: list[Stroke] = [[(0, 0), (1, 1)], [(0, 1), (1, 0)]]
_TRACK: Stroke = [(0.3, 0.22), (0.7, 0.22), (0.85, 0.5), (0.7, 0.78), (0.3, 0.78), (0.15, 0.5), (0.3, 0.22)]
_HULL: Stroke = [(0.1, 0.55), (0.9, 0.55), (0.75, 0.85), (0.25, 0.85), (0.1, 0.55)]
SYMBOLS: dict[str, list[Stroke]] = {
    "infantry": _CROSS,
    "mechanized": [*_CROSS, _TRACK],
    "armor": [_TRACK],
    "airborne": [*_CROSS, [(0.3, 0.95), (0.4, 0.75), (0.5, 0.95), (0.6, 0.75), (0.7, 0.95)]],
    "air_fleet": [[(0.15, 0.25), (0.85, 0.75), (0.85, 0.25), (0.15, 0.75), (0.15, 0.25)]],
    "task_force": [_HULL, [(0.5, 0.55), (0.5, 0.15)], [(0.5, 0.45), (0.8, 0.25)]],
    "convoy": [_HULL, [(0.3, 0.55), (0.3, 0.25), (0.7, 0.25), (0.7, 0.55)]],
    "pod": [[(0.5, 0.1), (0.8, 0.5), (0.5, 0.9), (0.2, 0.5), (0.5, 0.1)]],
    "ship": [_HULL, [(0.5, 0.55), (0.5, 0.05), (0.8, 0.45), (0.5, 0.45)]],
    "submarine": [[(0.1, 0.65), (0.9, 0.65)], [(0.42, 0.65), (0.42, 0.3), (0.6, 0.3)]],
}
_AFLOAT_OR_ALOFT = ("air_fleet", "task_force", "convoy", "ship", "submarine")


def draw_counter(pen: ImageDraw.ImageDraw, unit: UnitReport, box: Box) -> None:
    """A type with no symbol shows its first two letters. An army's frame is drawn twice as thick."""
    left, top, right, bottom = box
    tenth = (right - left) / 10
    frame = x0, y0, x1, y1 = left + 1.5 * tenth, top + 1.2 * tenth, right - 1.5 * tenth, top + 5.8 * tenth
    if unit.type not in _AFLOAT_OR_ALOFT:
        pen.rectangle(frame, outline=palette.PAPER, width=2 if unit.size == "army" else 1)
    for stroke in SYMBOLS.get(unit.type, []):
        pen.line([(x0 + x * (x1 - x0), y0 + y * (y1 - y0)) for x, y in stroke], palette.PAPER)
    if unit.type not in SYMBOLS:
        middle = (x0 + x1) / 2, (y0 + y1) / 2 + 1
        pen.text(middle, unit.type[:2].upper(), palette.PAPER, fonts.font(int(4 * tenth)), "mm")
    for level, colour, y in ((unit.strength, palette.STRENGTH, 6.8), (unit.supply, palette.SUPPLY, 8.3)):
        upper, lower = top + y * tenth, min(bottom, top + (y + 0.9) * tenth)
        pen.rectangle((x0, upper, x1, lower), palette.INK)
        if level >= 1:
            pen.rectangle((x0, upper, x0 + (x1 - x0) * level / 100, lower), colour)
