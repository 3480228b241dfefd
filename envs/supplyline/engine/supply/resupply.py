"""Units eating, and drawing on the supply chain. All rounding is against the unit: nothing is created."""

from ..codes import FULL, POINT, Tier
from ..jit import compiled, inlined
from ..state import Depot, Unit, World
from ..units.condition import cargo_room, spend
from ..units.harbours import is_loading, tap_of
from .networks import depot_of, network_of
from .tracing import trace_cities, trace_hqs


@compiled
def resupply(world: World) -> None:
    for unit in world.units:
        unit.ration = 0
        if unit.alive:
            spend(world.rules, unit, unit.food)
    trace_cities(world)
    for unit in world.units:
        unit.tap = tap_of(world, unit)
    _draw(world, Tier.CITIES)
    if _charge_stockpiles(world):
        trace_cities(world)
    trace_hqs(world)
    _draw(world, Tier.HQS)
    _charge_hqs(world)


@inlined
def withdraw_lost_hqs(world: World) -> None:
    """An HQ that has disbanded since supply was traced must not go on showing as a source."""
    for unit in world.units:
        if unit.supplies and not unit.alive and world.cells[unit.cell].reach[Tier.HQS] == FULL:
            trace_hqs(world)
            return


@compiled
def _draw(world: World, tier: Tier) -> None:
    """Everyone asks first, so that a shortage cuts every request by the same share."""
    asking = 0
    for unit in world.units:
        unit.request = _request(world, unit, tier)
        world.picks[asking] = unit.index
        asking += unit.request > 0
    for index in world.picks[:asking]:
        unit = world.units[index]
        cell = world.cells[unit.tap]
        reach = int(cell.reach[tier])
        network = world.depots[network_of(world.depots, cell.depot[tier])]
        network.demand += (unit.request * FULL + reach - 1) // reach
    for index in world.picks[:asking]:
        unit = world.units[index]
        network = world.depots[network_of(world.depots, world.cells[unit.tap].depot[tier])]
        delivered = int(unit.request * _share(network))
        kept = min(delivered, unit.capacity - unit.stock)
        unit.stock += kept
        unit.ration += kept
        unit.cargo += delivered - kept


@inlined
def _request(world: World, unit: Unit, tier: Tier) -> int:
    """What a unit wants delivered: its shortfall, up to what the chain can carry to its cell in a turn."""
    if not (unit.alive and world.rules.supply) or (unit.supplies and tier == Tier.HQS):
        return 0
    cell = world.cells[unit.tap]
    reach = int(cell.reach[tier]) * (cell.controller == unit.alliance)
    most = unit.capacity * world.rules.draw_limit * POINT / FULL
    request = min(unit.capacity - unit.stock, int(most * reach / FULL), int(most) - unit.ration)
    if unit.hold > 0 and tier == Tier.CITIES and is_loading(world, unit):
        request += cargo_room(unit) * reach // FULL
    return max(request, 0)


@inlined
def _share(network: Depot) -> float:
    return 1.0 if network.demand <= network.pool else network.pool / network.demand


@inlined
def _charge_stockpiles(world: World) -> bool:
    """What a network's output could not cover comes out of its stockpiles. Returns whether it has any."""
    any_stored = False
    for index in range(len(world.cities)):
        city = world.cities[index]
        if city.stockpile > 0:
            any_stored = True
            network = world.depots[network_of(world.depots, index)]
            left = min(max(0, network.pool - network.demand), network.stored)
            city.stockpile = int(city.stockpile * (left / network.stored))
            # An empty one may be a source no longer, so what flows from it is withdrawn.
            world.cells[city.cell].changed_hands |= city.stockpile == 0
    return any_stored


@inlined
def _charge_hqs(world: World) -> None:
    """The HQs of a network pay for what was drawn from it, in proportion to their stocks."""
    for unit in world.units:
        if unit.alive and unit.supplies and unit.stock > 0:
            network = world.depots[network_of(world.depots, depot_of(world, unit))]
            unit.stock = int(unit.stock * (max(0, network.pool - network.demand) / network.pool))
    for depot in world.depots[len(world.cities) :]:
        depot.pool = 0
    for unit in world.units:
        if unit.supplies:
            world.depots[network_of(world.depots, depot_of(world, unit))].pool += unit.stock
