"""Units that come from afar, by rail, sea or air, and the assaults that some of them make on arriving."""

from ..codes import CELL, FULL, NONE, EventKind, Level, Mission, Reason
from ..combat.battle import attack_of, defence_of
from ..combat.losses import expose, take_losses
from ..combat.morale import evict
from ..jit import compiled, inlined
from ..jit.bits import has_bit
from ..map.board import distance
from ..state import Task, Unit, World
from ..state.queues import heap_pop, heap_push
from ..state.rng import Draw, draw_for_turn
from ..units.condition import claim, points
from ..units.events import felt_by, log
from ..units.harbours import harbour_of, water_off
from ..units.missions import ASSAULTS, complete_mission, current_mission, give_up
from ..units.relations import at_peace, at_war, is_closed, known_controller
from ..units.stacks import enter, holds_enemy
from .shipping import check_embarkation


@compiled
def check_assault(world: World, unit: Unit, mission: int, start: int, target: int) -> Reason:
    if mission == Mission.AMPHIBIOUS_ASSAULT:
        fault = check_embarkation(world, unit, start)
    else:
        fault = Reason.NO_REASON if world.cells[start].city != NONE else Reason.NOT_IN_CITY
    return check_objective(world, unit, mission, start, target) if fault == Reason.NO_REASON else fault


@compiled
def check_objective(world: World, unit: Unit, mission: int, start: int, target: int) -> Reason:
    """The far end of an assault. A landing must start in a port."""
    by_sea = mission == Mission.AMPHIBIOUS_ASSAULT
    if world.cells[target].move_cost == 0:
        return Reason.IMPASSABLE
    if world.cells[target].neutral != NONE:
        return Reason.NEUTRAL
    if at_peace(world, unit.side, known_controller(world, unit.alliance, target)):
        return Reason.AT_PEACE
    if distance(world.places, start, target) > (world.rules.landing_range * CELL if by_sea else unit.range):
        return Reason.OUT_OF_RANGE
    if by_sea and water_off(world, target, harbour_of(world, start)) == NONE:
        return Reason.NOT_ON_COAST
    return Reason.NO_REASON


@compiled
def settle_arrivals(world: World) -> None:
    """Reckon the assaults of those marked as arriving, and then put them down, the strongest first."""
    for unit in world.units:
        if unit.arriving:
            _reckon(world, unit, world.tasks[unit.index, 0])
    take_losses(world, 1)
    for unit in world.units:
        if unit.arriving and unit.alive:
            heap_push(world.heap, world.cursors, -claim(world.rules, world.status, unit), int(unit.index))
        unit.arriving = False
    while world.cursors.heap_size > 0:
        unit = world.units[heap_pop(world.heap, world.cursors)]
        if unit.alive and _is_still_coming(world, unit):
            _put_down(world, unit, world.tasks[unit.index, 0])


@inlined
def _is_still_coming(world: World, unit: Unit) -> bool:
    """An earlier arrival may have driven it from its origin, and its orders with it."""
    mission = current_mission(world, unit)
    return mission != Mission.HOLD and mission != Mission.RETREAT


@inlined
def _reckon(world: World, unit: Unit, task: Task) -> None:
    """All of an alliance that assault one cell in one instant stand or fall together."""
    rules, cell = world.rules, world.cells[task.target]
    unit.opposed_by = cell.holder if at_war(world, unit.side, cell.holder) else NONE
    unit.prevails = True
    if not has_bit(ASSAULTS, task.mission) or cell.controller == unit.alliance or is_closed(cell, unit):
        return
    force = _combined_force(world, unit, int(task.target))
    resistance = _resistance(world, unit, task)
    chance = force**2 / max(force**2 + resistance**2, 1.0)
    unit.prevails = draw_for_turn(world.status, int(task.target), Draw.ASSAULT) < chance
    expose(world, unit, 1.0, rules.assault_loss * (1.0 - chance) * (1.0 if unit.prevails else 2.0), chance)
    log(world, EventKind.COMBAT, unit, task.target, Reason.ATTACKING)
    felt_by(world, cell.controller)
    index = int(cell.first_unit) if unit.opposed_by != NONE else NONE
    while index != NONE:
        loss = rules.assault_loss * chance * _force(world, unit) / max(force, 1.0)
        expose(world, world.units[index], 1.0, loss, 1.0 - chance)
        index = world.units[index].next_in_stack


@compiled
def _force(world: World, unit: Unit) -> int:
    by_sea = current_mission(world, unit) == Mission.AMPHIBIOUS_ASSAULT
    suits = unit.prepared_for == (Mission.PREPARE_AMPHIBIOUS if by_sea else Mission.PREPARE_AIRBORNE)
    floor = world.rules.unprepared_power
    readiness = floor + (1.0 - floor) * (unit.preparation / FULL if suits else 0.0)
    return int(attack_of(world, unit, Level.LAND.value) * readiness * unit.gets_through)


@inlined
def _combined_force(world: World, leader: Unit, target: int) -> float:
    total = 0
    for unit in world.units:
        if unit.arriving and unit.alliance == leader.alliance and world.tasks[unit.index, 0].target == target:
            total += _force(world, unit)
    return float(total)


@inlined
def _resistance(world: World, unit: Unit, task: Task) -> float:
    rules, cell = world.rules, world.cells[task.target]
    ground = points(rules.assault_resistance) * int(cell.cover) / 100
    garrison = defence_of(world, int(task.target), Level.LAND.value) if unit.opposed_by != NONE else 0
    works = int(cell.works) / FULL if task.mission == Mission.AMPHIBIOUS_ASSAULT else 0.0
    return (ground + garrison) * (1.0 + rules.coastal_bonus * works)


@inlined
def _put_down(world: World, unit: Unit, task: Task) -> None:
    target, storms = int(task.target), has_bit(ASSAULTS, task.mission)
    cell = world.cells[target]
    if is_closed(cell, unit):
        give_up(world, unit, target, Reason.CLOSED_BORDER)
        return
    if storms and unit.prevails and cell.holder == unit.opposed_by:
        evict(world, target)
    if not unit.prevails or holds_enemy(cell, unit.alliance):
        log(world, EventKind.REPULSED, unit, target, Reason.NO_REASON)
        felt_by(world, cell.controller)
        unit.queued = unit.preparation = 0
    elif target == unit.cell:
        complete_mission(world, unit)
    elif cell.stack >= world.rules.stack_limit:
        give_up(world, unit, target, Reason.STACK_FULL)
    else:
        enter(world, unit, target, _means_of(task))
        complete_mission(world, unit)


@inlined
def _means_of(task: Task) -> Reason:
    if task.by_sea:
        return Reason.BY_SEA
    return Reason.BY_RAIL if task.mission == Mission.STRATEGIC_MOVE else Reason.BY_AIR
