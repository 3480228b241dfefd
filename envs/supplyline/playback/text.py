"""A game as text, coloured with ANSI codes."""

from collections import defaultdict

from ..game.game import Game
from ..game.reports import UnitReport
from ..scenario import Cell
from ..scenario.grids import TERRAIN_SYMBOLS
from .palette import SIDES

LEGEND = (
    "* city  = transport  ' river  ~ sea  f h m s d terrain; a unit is its type's initial, a stack a count"
)
INITIALS = {"air_fleet": "W", "airborne": "P"}  # wings and paratroops, since armor has the A


def draw(game: Game, colour: bool = True) -> str:
    """Each cell is two characters: what is there, then its owner's index."""
    stacks = stacks_of(game)
    symbols = _ground(game) | {city.cell: "*" for city in game.cities}
    for cell, stack in stacks.items():
        symbols[cell] = (
            INITIALS.get(stack[0].type, stack[0].type[0].upper())
            if len(stack) == 1
            else str(min(len(stack), 9))
        )

    def paint(text: str, side: str | None, bold: bool = False) -> str:
        if side is None or not colour:
            return text
        red, green, blue = SIDES[game.scenario.sides.index(side)]
        return f"\x1b[{'1;7;' if bold else ''}38;2;{red};{green};{blue}m{text}\x1b[0m"

    def show(cell: Cell) -> str:
        side = stacks[cell][0].side if cell in stacks else game.owner(cell)
        mark = " " if side is None else str(game.scenario.sides.index(side))
        return paint(symbols[cell] + mark, side, bold=cell in stacks)

    board = game.scenario.board
    rows = (" ".join(show((row, column)) for column in range(board.columns)) for row in range(board.rows))
    scores = (paint(f"{n}: {side} {points}", side) for n, (side, points) in enumerate(game.scores.items()))
    return "\n".join(["   ".join([headline(game), *scores]), *(row.rstrip() for row in rows), LEGEND])


def stacks_of(game: Game) -> dict[Cell, list[UnitReport]]:
    stacks: dict[Cell, list[UnitReport]] = defaultdict(list)
    for unit in game.units:
        if unit.alive:
            stacks[unit.cell].append(unit)
    return dict(stacks)


def headline(game: Game) -> str:
    result = "" if not game.done else ", a draw" if game.winner is None else f", {game.winner} wins"
    return f"Turn {game.turn} of {game.scenario.turns}{result}"


def _ground(game: Game) -> dict[Cell, str]:
    ground, letters = game.map, list(TERRAIN_SYMBOLS)
    cells = map(game.scenario.board.cell, range(game.scenario.board.cell_count))
    return {
        cell: "=" if ground.transport[cell] else "'" if ground.rivers[cell] else letters[ground.terrain[cell]]
        for cell in cells
    }
