"""A unit's counter: its nation's colour, a NATO-style symbol tinted by its condition, and its supply."""

from PIL import ImageDraw

from ..replay.rows import Condition, Sighting
from . import fonts, palette, symbols
from .sheet import Point, Sheet

COUNTER = 0.76  # of a cell
SMALLEST_SYMBOL = 16  # this and the next are widths of a cell, in the finished picture
SMALLEST_FIGURES = 48
MOST_SHOWN = 3

Known = tuple[Sighting, Condition | None]


def draw_stack(pen: ImageDraw.ImageDraw, sheet: Sheet, stack: list[Known]) -> None:
    """The last unit is on top."""
    (x, y), shown = sheet.centre(stack[0][0].cell), stack[-MOST_SHOWN:]
    for place, (unit, condition) in enumerate(shown):
        colour, shift = _colour(sheet, unit, condition), (len(shown) / 2 - place - 0.5) * sheet.size * 0.07
        if unit.stern >= 0:
            _draw_ship(pen, sheet, unit, condition, colour)
        elif sheet.cell_pixels < SMALLEST_SYMBOL:
            half = max(1, sheet.size / 2)
            pen.rectangle((x - half, y - half, x + half, y + half), palette.mixed(colour, palette.INK, 0.3))
        else:
            _draw_counter(pen, sheet, (x + shift, y - shift), (unit, condition), colour)


def _colour(sheet: Sheet, unit: Sighting, condition: Condition | None) -> palette.Colour:
    nations, shades = sheet.setting.nations, palette.NATIONAL[unit.side]
    shade = nations.index(condition.nation) % len(shades) if condition and condition.nation in nations else 0
    return palette.mixed(shades[shade], palette.NEUTRAL, 0.55 if unit.age else 0)


def _tint(unit: Sighting, condition: Condition | None) -> palette.Colour:
    health = min(unit.strength, condition.morale if condition else 100, 99)
    return palette.CONDITION[max(0, health) // 25]


def _draw_counter(
    pen: ImageDraw.ImageDraw, sheet: Sheet, at: Point, known: Known, colour: palette.Colour
) -> None:
    unit, side = known[0], sheet.size * COUNTER

    def point(x: float, y: float) -> Point:
        return at[0] + (x - 0.5) * side, at[1] + (y - 0.5) * side

    pen.rounded_rectangle([point(0, 0), point(1, 1)], side / 10, colour, palette.INK, sheet.line(0.02))
    has_figures = sheet.cell_pixels >= SMALLEST_FIGURES
    top, height = (0.1, 0.44) if has_figures else (0.14, 0.52)
    pen.rectangle([point(0.14, top), point(0.86, top + height)], _tint(*known), palette.INK, sheet.line(0.02))
    for stroke in symbols.UNITS.get(unit.type, []):
        points = [point(0.15 + 0.7 * x, top + height * y) for x, y in stroke]
        pen.line(points, palette.INK, sheet.line(0.028), "curve")
    if unit.type not in symbols.UNITS:
        letters = fonts.one_line(unit.type[:2].upper())
        pen.text(
            point(0.5, top + height / 2), letters, palette.INK, fonts.font(int(side * 0.34), bold=True), "mm"
        )
    if has_figures:
        figures = _figures(unit)
        font = fonts.font(int(side * min(0.21, 1.45 / len(figures))), bold=True)
        pen.text(point(0.5, 0.69), figures, palette.PAPER, font, "mm")
    if sheet.setting.supply:
        top, bottom = (0.84, 0.92) if has_figures else (0.76, 0.88)
        pen.rectangle([point(0.14, top), point(0.86, bottom)], palette.INK)
        if unit.supply > 0:
            right = 0.14 + 0.0072 * min(unit.supply, 100)
            pen.rectangle([point(0.14, top), point(right, bottom)], palette.SUPPLY)


def _figures(unit: Sighting) -> str:
    """Its best attack, its defence against its own kind, and its speed."""
    attack = max(unit.attack_land, unit.attack_sea, unit.attack_air, unit.attack_submerged)
    defence = (
        unit.defence_land
        if unit.level == "land"
        else unit.defence_air
        if unit.level == "air"
        else unit.defence_sea
    )
    return f"{(attack + 50) // 100}-{(defence + 50) // 100}-{(unit.speed + 5) // 10 / 10:g}"


def _draw_ship(
    pen: ImageDraw.ImageDraw,
    sheet: Sheet,
    ship: Sighting,
    condition: Condition | None,
    colour: palette.Colour,
) -> None:
    """Her masts are tinted by her condition. A grappled ship is outlined in the colour of alarm."""
    (x, y), (bow_x, bow_y) = sheet.centre(ship.stern), sheet.centre(ship.cell)

    def on_deck(along: float, across: float) -> Point:
        return x + along * (bow_x - x) - across * (bow_y - y), y + along * (bow_y - y) + across * (bow_x - x)

    outline, hull = palette.ALARM if condition and condition.grappled else palette.INK, symbols.DECK
    pen.polygon([on_deck(*point) for point in hull], colour)
    pen.line([on_deck(*point) for point in hull + hull[:2]], outline, sheet.line(0.045), "curve")
    for along in (0.0, 0.42, 0.84):
        pen.circle(
            on_deck(along, 0), sheet.size * 0.13, _tint(ship, condition), palette.INK, sheet.line(0.02)
        )
