"""The supply chain: how far each tier's supply reaches.

A cell has one controller, so one flood serves every alliance.
"""

from ..codes import CELL, FULL, NONE, Tier
from ..jit import compiled, inlined
from ..jit.lanes import Lanes, across, as_integers, bits_of, greater, lesser
from ..map.board import cells_around, clear_of, links_of
from ..state import World
from ..state.queues import (
    frontier_add,
    frontier_add_if,
    frontier_take,
    frontier_waits,
    note_steps,
    pending_step,
)

FRACTION_BITS = 16


@inlined
def add_source(world: World, tier: Tier, depot: int, index: int, reach: int) -> None:
    cell = world.cells[index]
    if reach > cell.reach[tier]:
        cell.reach[tier], cell.depot[tier] = reach, depot
        frontier_add(world, index)


@compiled
def flood(world: World, tier: Tier) -> None:
    """Spread supply from the cells on the frontier, for as long as that improves anything."""
    loss_rate = loss_rate_of(world, tier)
    least_loss = world.status.cheapest_step * world.status.shortest_link // 100 * loss_rate >> FRACTION_BITS
    while frontier_waits(world.cursors):
        steps = 0
        while frontier_waits(world.cursors):
            here = frontier_take(world)
            steps = note_steps(world, steps, here, _ways_onward(world, tier, here, loss_rate))
        for step in range(steps):
            here, direction = pending_step(world, step)
            _carry(world, tier, here, direction, loss_rate, least_loss)


@inlined
def _ways_onward(world: World, tier: Tier, here: int, loss_rate: int) -> int:
    """The directions of the alliance's own cells whose supply `here` can improve.

    Supply gets into a cell in an enemy's zone of control, but no farther.
    """
    cell, beyond = world.cells[here], cells_around(world, here)
    ours = beyond.controller == cell.controller
    improves = cell.reach[tier] - losses(world, here, loss_rate) > of_tier(beyond.reach, tier)
    enemy_land = bits_of((beyond.controller != cell.controller) & (beyond.controller != NONE))
    exits = 0 if cell.contested else int(cell.exits)
    return bits_of(ours & improves) & exits & clear_of(links_of(world, here), enemy_land)


@inlined
def _carry(world: World, tier: Tier, here: int, direction: int, loss_rate: int, least_loss: int) -> None:
    neighbour = world.links[here, direction].cell
    cell, beyond = world.cells[here], world.cells[neighbour]
    reach, before = int(cell.reach[tier]) - loss(world, here, direction, loss_rate), int(beyond.reach[tier])
    offered, kept = cell.depot[tier], beyond.depot[tier]
    beyond.reach[tier], beyond.depot[tier] = max(reach, before), offered if reach > before else kept
    frontier_add_if(world, neighbour, reach > max(before, least_loss))


@inlined
def of_tier(field: tuple[Lanes, ...], tier: Tier) -> Lanes:
    return field[Tier.CITIES.value] if tier == Tier.CITIES else field[Tier.HQS.value]


@inlined
def passes_enemy_land(world: World, here: int, direction: int) -> bool:
    """The diagonal rule for supply. A straight step is checked against its own end, and so passes."""
    link, controller = world.links[here, direction], world.cells[here].controller
    left = world.cells[world.links[here, link.left].cell].controller
    right = world.cells[world.links[here, link.right].cell].controller
    return ((left != controller) & (left != NONE)) | ((right != controller) & (right != NONE))


@inlined
def loss_rate_of(world: World, tier: Tier) -> int:
    cells = world.rules.supply_range if tier == Tier.CITIES else world.rules.hq_range
    return int(FULL * 2**FRACTION_BITS / (cells * CELL))


@inlined
def loss(world: World, here: int, direction: int, loss_rate: int) -> int:
    """Never 0, which the repair of the chain relies on."""
    return max(1, int(world.step_costs[here, direction]) * loss_rate >> FRACTION_BITS)


@inlined
def losses(world: World, here: int, loss_rate: int) -> Lanes:
    """`loss` in every direction, or FULL where it is more than that."""
    exact = across(world.step_costs[here], 0) * (loss_rate / 2**FRACTION_BITS)
    return greater(1, as_integers(lesser(exact, FULL)))
