"""What time does to a unit: digging in, recovering, or wasting away."""

from ..codes import FULL, EventKind, Mission, Reason, Tier
from ..jit import compiled, inlined
from ..state import Unit, World
from ..units.condition import points
from ..units.events import log
from ..units.missions import complete_mission, current_mission
from ..units.stacks import disband, enemies_around
from .morale import check_morale
from .retreat import is_cut_off


@compiled
def dig_in(world: World) -> None:
    """One tick's digging. A unit with nothing else queued stays on, and repairs what attacks wear away."""
    gain = points(world.rules.entrench_rate / world.rules.ticks)
    for unit in world.units:
        if (unit.queued == 0) | (world.tasks[unit.index, 0].mission != Mission.ENTRENCH):
            continue
        before = unit.entrenchment
        unit.entrenchment = min(FULL, before + gain)
        if unit.entrenchment == FULL and unit.queued > 1:
            complete_mission(world, unit)
        elif unit.entrenchment == FULL and before < FULL and not unit.fought:
            log(world, EventKind.MISSION_COMPLETED, unit, unit.cell, Reason.NO_REASON)


@compiled
def recover_or_wither(world: World) -> None:
    # Who is resting is settled before anyone disbands, or the order of the units would decide it.
    for unit in world.units:
        if unit.alive and not _is_starving(world, unit):
            _recover(world, unit)
    for unit in world.units:
        if unit.alive and _is_starving(world, unit):
            _wither(world, unit)
        if unit.alive:
            check_morale(world, unit)
        if unit.queued > 0 and current_mission(world, unit) == Mission.HOLD:
            complete_mission(world, unit)


@inlined
def _is_starving(world: World, unit: Unit) -> bool:
    """It has nothing but what reached it this turn, and that is less than it eats."""
    return world.rules.supply and unit.stock <= unit.ration < max(1, points(unit.food))


@inlined
def _recover(world: World, unit: Unit) -> None:
    rules, cell = world.rules, world.cells[unit.tap]
    if is_cut_off(world, unit) and enemies_around(world, unit.cell, unit) > 0:
        unit.morale = max(0, unit.morale - points(rules.isolation_morale))
        return
    morale = 0.0 if unit.fought else rules.morale_recovery
    at_home = cell.controller == unit.alliance
    if at_home and cell.reach[Tier.HQS] > 0:
        morale += rules.hq_morale
    if _is_resting(world, unit):
        morale += rules.rest_morale
        if at_home and (cell.reach[Tier.CITIES] > 0 or not rules.supply):
            unit.strength = min(FULL, unit.strength + points(rules.rest_strength))
    unit.morale = min(FULL, unit.morale + points(morale))


@inlined
def _is_resting(world: World, unit: Unit) -> bool:
    idle = current_mission(world, unit) == Mission.HOLD and not (unit.moved or unit.fought)
    return idle and enemies_around(world, unit.cell, unit) == 0


@inlined
def _wither(world: World, unit: Unit) -> None:
    log(world, EventKind.OUT_OF_SUPPLY, unit, unit.cell, Reason.NO_REASON)
    unit.morale = max(0, unit.morale - points(world.rules.attrition_morale))
    unit.strength -= points(world.rules.attrition_strength)
    if unit.strength <= 0:
        disband(world, unit, Reason.STARVATION)
