"""Work that takes a whole turn in one place: preparations, coastal defences and the leaders' missions."""

from ..codes import CELL, DIRECTIONS, FULL, Level, Mission, Reason
from ..jit import compiled, inlined
from ..jit.bits import has_bit
from ..map.board import distance, is_coast
from ..state import Unit, World
from ..units.condition import points, spend
from ..units.events import log_blocked
from ..units.missions import WORK_IN_PLACE, complete_mission, current_mission, fulfil


@compiled
def work_in_place(world: World) -> None:
    """A unit that has moved or been pinned by an attack in this turn gets nothing done."""
    for unit in world.units:
        mission = current_mission(world, unit)
        if not has_bit(WORK_IN_PLACE, mission) or unit.moved or unit.pinned:
            continue
        if mission == Mission.BUILD_COASTAL_DEFENSES:
            _fortify(world, unit)
        elif mission == Mission.RALLY:
            _rally(world, unit)
        else:
            _prepare(world, unit, mission)
    # Neighbours build on each other's cells, so nobody is finished until all have had their turn.
    for unit in world.units:
        if (
            current_mission(world, unit) == Mission.BUILD_COASTAL_DEFENSES
            and world.cells[unit.cell].works == FULL
        ):
            complete_mission(world, unit)


@inlined
def _prepare(world: World, unit: Unit, mission: int) -> None:
    before = int(unit.preparation) if unit.prepared_for == mission else 0
    unit.prepared_for, unit.preparation = mission, min(FULL, before + points(world.rules.prepare_rate))
    if unit.preparation < FULL:
        return
    if mission == Mission.PLAN_OFFENSIVE:
        _launch_offensive(world, unit)
    elif before < FULL or unit.queued > 1:
        fulfil(world, unit)


@inlined
def _launch_offensive(world: World, hq: Unit) -> None:
    if _pays(world, hq, world.rules.leader_supply):
        for unit in world.units:
            if _is_led_by(world, unit, hq):
                unit.inspired_until = world.status.turn + 1 + world.rules.offensive_turns
        hq.preparation = 0
        complete_mission(world, hq)


@inlined
def _rally(world: World, hq: Unit) -> None:
    if _pays(world, hq, world.rules.leader_supply):
        for unit in world.units:
            if _is_led_by(world, unit, hq):
                unit.morale = min(FULL, unit.morale + points(world.rules.rally_morale))
        complete_mission(world, hq)


@inlined
def is_near_leader(world: World, cell: int, hq: Unit) -> bool:
    return distance(world.places, cell, hq.cell) <= world.rules.leader_range * CELL


@inlined
def _is_led_by(world: World, unit: Unit, hq: Unit) -> bool:
    troops = unit.alive and unit.level == Level.LAND and unit.alliance == hq.alliance
    return troops and is_near_leader(world, unit.cell, hq)


@inlined
def _fortify(world: World, unit: Unit) -> None:
    """Its own cell, and the alliance's coast beside it."""
    if _pays(world, unit, unit.combat_supply):
        world.cursors.search += 1  # a missing neighbour is the cell itself, which must gain only once
        _build_on(world, unit, int(unit.cell))
        for direction in range(DIRECTIONS):
            _build_on(world, unit, int(world.links[unit.cell, direction].cell))


@compiled
def _build_on(world: World, unit: Unit, index: int) -> None:
    cell, mark = world.cells[index], world.marks[index]
    if mark.search != world.cursors.search and cell.controller == unit.alliance and is_coast(world, index):
        cell.works = min(FULL, int(cell.works) + points(world.rules.coastal_rate))
    mark.search = world.cursors.search


@compiled
def _pays(world: World, unit: Unit, amount: float) -> bool:
    if world.rules.supply and unit.stock < points(amount):
        log_blocked(world, unit, unit.cell, Reason.NO_SUPPLY)
        return False
    spend(world.rules, unit, amount)
    return True
