"""A new map for each seed: two homelands, and open country with neutral cities between them."""

from ...engine.jit import entry_point, inlined
from ...engine.records import Array, Table
from ...engine.state import World, Worlds, world_at
from ...engine.state.rng import mix
from .canvas import Canvas, Dice, roll
from .landscape import run_river, scatter_terrain
from .settlement import draw_homelands, found_cities, muster


@entry_point("the map generator")
def generate_maps(worlds: Worlds, games: Array, columns: int, dice: Table[Dice]) -> None:
    """Fill in blank games from their seeds."""
    for game in games:
        _generate(world_at(worlds, game), columns, dice[0])


@inlined
def _generate(world: World, columns: int, dice: Dice) -> None:
    dice.state = mix(world.status.seed, 0)
    home = 0 if roll(dice, 0, 2) == world.sides[0].rank else 1
    canvas = Canvas(world.cells, len(world.cells) // columns, columns, dice, home)
    scatter_terrain(canvas)
    run_river(canvas)
    draw_homelands(canvas)
    found_cities(world, canvas)
    muster(world, canvas)
    for known_owners in world.known_owners:
        for index in range(len(world.cells)):
            known_owners[index] = world.cells[index].owner
