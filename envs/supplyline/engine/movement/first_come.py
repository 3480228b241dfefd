"""The `first_come` rule: armies gain a point each tick, and move in the order that their orders were sent."""

from ..codes import CELL, NONE, Reason
from ..jit import compiled, inlined, outlined
from ..state import Side, Unit, World
from ..state.queues import heap_push
from ..state.rng import DRAW_BITS, Draw, draw_bits
from ..units.armies import follow, leads, report_overruled, share_orders
from ..units.missions import attacks, current_mission, give_up
from ..units.stacks import can_harm
from .detours import LONG_WAY, PAST_BARRIERS, Block, plan_detour
from .rounds import arrive, is_overtime, line_up, next_direction, supplied_pace, try_step

# An army's turn is one integer that packs its side's precedence, the date and place of its orders, and a lot.
DATE_BITS = 20
PLACE_BITS = 16
LOT_BITS = 22


@compiled
def muster_armies(world: World) -> None:
    """However hungry, an army can still cross rough ground, since it cannot save up points for that."""
    for side in world.sides:
        side.armies = 0
    for unit in world.units:
        unit.allowance = max(supplied_pace(world, unit), min(int(unit.speed), world.rules.rough_points))
        if unit.alive and leads(world, unit):
            world.sides[unit.side].armies += 1
            report_overruled(world, unit)
            share_orders(world, unit)
    for side in world.sides:
        side.precedence = 0
        for other in world.sides:
            side.precedence += _promptness(world, other) < _promptness(world, side)


@inlined
def _promptness(world: World, side: Side) -> tuple[int, int, int]:
    return side.submitted, side.armies, draw_bits(world.status, side.rank, Draw.SUBMISSION, 0)


@compiled
def move_armies(world: World) -> None:
    for unit in world.units:
        if unit.queued > 0 and leads(world, unit):
            heap_push(world.heap, world.cursors, _turn_of(world, unit), int(unit.index))
    for index in world.picks[: line_up(world)]:
        leader = world.units[index]
        if world.status.tick <= _points_of(world, leader):
            _spend_point(world, leader)
        elif not is_overtime(world):
            _press_attack(world, leader)
        share_orders(world, leader)
        _join_attack(world, leader)


@inlined
def _turn_of(world: World, leader: Unit) -> int:
    sent = (world.sides[leader.side].precedence << DATE_BITS) + int(leader.ordered_on)
    sent = (sent << PLACE_BITS) + min(int(leader.order_place), 2**PLACE_BITS - 1)
    return (sent << LOT_BITS) + (draw_bits(world.status, leader.key, Draw.CLAIM, 0) >> (DRAW_BITS - LOT_BITS))


@inlined
def _points_of(world: World, leader: Unit) -> int:
    """An army is as slow as its slowest unit."""
    points, index = int(leader.allowance), int(world.cells[leader.cell].first_unit)
    while index != NONE:
        points = min(points, int(world.units[index].allowance))
        index = world.units[index].next_in_stack
    return points


@inlined
def _spend_point(world: World, leader: Unit) -> None:
    """Save the point toward the next cell, or enter it with this one. A point spent in vain is lost."""
    origin, direction = int(leader.cell), next_direction(world, leader)
    if direction == NONE:
        return
    purse = _points_of(world, leader) * CELL
    if world.step_costs[origin, direction] > purse:
        _avoid_rough_ground(world, leader, int(world.links[origin, direction].cell), purse)
        direction = next_direction(world, leader)
        if direction == NONE:
            return
    if leader.progress + CELL < world.step_costs[origin, direction]:
        leader.progress += CELL
    elif try_step(world, leader, direction):
        leader.progress = 0
        follow(world, origin, direction)
        arrive(world, leader)


@outlined
def _avoid_rough_ground(world: World, leader: Unit, cell: int, purse: int) -> None:
    """It could never pay for the cell, since no point carries into the next turn."""
    if not plan_detour(
        world, leader, world.tasks[leader.index, 0], Block(cell, LONG_WAY, purse, PAST_BARRIERS)
    ):
        give_up(world, leader, cell, Reason.TOO_SLOW)


@inlined
def _press_attack(world: World, leader: Unit) -> None:
    """A battle that it has paid to start goes on for the rest of the turn."""
    cell = int(leader.reported_attack)
    goes_on = cell != NONE and leader.was_blocked and attacks(current_mission(world, leader))
    if goes_on and can_harm(world, leader, cell):
        leader.attacking = cell


@inlined
def _join_attack(world: World, leader: Unit) -> None:
    index = int(world.cells[leader.cell].first_unit) if leader.attacking != NONE else NONE
    while index != NONE:
        world.units[index].attacking = leader.attacking
        index = world.units[index].next_in_stack
