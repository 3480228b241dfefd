"""A new map for each seed: two homelands, and open country with neutral cities between them."""

from ...engine.chance import mix
from ...engine.jit import entry_point
from ...engine.records import Array, Table
from ...engine.state import Worlds, world_at
from .canvas import Canvas, Dice, roll
from .landscape import run_river, scatter_terrain
from .settlement import draw_homelands, found_cities, muster


@entry_point("the map generator")
def generate_maps(worlds: Worlds, games: Array, columns: int, dice: Table[Dice]) -> None:
    """Fill in blank games from their seeds. Which side starts in the west is drawn too."""
    for game in games:
        world = world_at(worlds, game)
        dice[0].state = mix(world.status.seed, 0)
        canvas = Canvas(world.cells, len(world.cells) // columns, columns, dice[0], roll(dice[0], 0, 2))
        scatter_terrain(canvas)
        run_river(canvas)
        draw_homelands(canvas)
        found_cities(world, canvas)
        muster(world, canvas)
        for known_owners in world.known_owners:
            for index in range(len(world.cells)):
                known_owners[index] = world.cells[index].owner
