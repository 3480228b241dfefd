"""One tick of fighting. Every battle is reckoned from the same state, and then all losses fall together."""

from .chance import Draw, draw_for_turn
from .codes import DIRECTIONS, FULL, NONE, EventKind, Mission, Reason
from .condition import dug_in_factor, fitness, points, spend
from .events import felt_by, log
from .jit import compiled, inlined
from .missions import current_mission
from .morale import give_way
from .retreat import is_trapped
from .stacks import disband, holds_enemy
from .state import Unit, World


@compiled
def fight(world: World) -> None:
    battles = 0
    for unit in world.units:
        if _has_foe(world, unit) and not unit.engaged:
            _battle(world, unit.attacking)
            battles += 1
    if battles > 0:
        for unit in world.units:
            if unit.intensity > 0:
                _take_losses(world, unit)
        give_way(world)


@inlined
def _has_foe(world: World, unit: Unit) -> bool:
    return unit.attacking != NONE and holds_enemy(world.cells[unit.attacking], unit.alliance)


@compiled
def _battle(world: World, cell: int) -> None:
    """Reckon the losses of all who attack `cell` and all who hold it."""
    rules = world.rules
    attackers, directions = _gather_attackers(world, cell)
    probing = driving = 0
    for index in world.picks[:attackers]:
        unit = world.units[index]
        worth = points(unit.attack * fitness(rules, world.sides[unit.side], unit))
        if current_mission(world, unit) == Mission.DRIVE:
            driving += worth
        else:
            probing += worth
    attack = (probing + driving) * (1.0 + rules.flank_bonus * (directions - 1))
    odds = min(attack / max(_defence(world, cell), 1), rules.max_odds)
    driven_share = driving / max(probing + driving, 1)
    for index in world.picks[:attackers]:
        _engage_attacker(world, world.units[index], odds)
    index = int(world.cells[cell].first_unit)
    while index != NONE:
        _engage_defender(world, world.units[index], odds, driven_share)
        index = world.units[index].next_in_stack


@inlined
def _gather_attackers(world: World, cell: int) -> tuple[int, int]:
    """List a cell's attackers in `world.picks`. Return their number, and that of the cells they are in."""
    attackers = directions = 0
    for direction in range(DIRECTIONS):
        index = int(world.cells[world.links[cell, direction].cell].first_unit)
        before = attackers
        while index != NONE:
            unit = world.units[index]
            if unit.attacking == cell and _has_foe(world, unit):
                world.picks[attackers] = index
                attackers += 1
            index = unit.next_in_stack
        directions += 1 if attackers > before else 0
    return attackers, directions


@inlined
def _defence(world: World, cell: int) -> int:
    total = 0
    index = int(world.cells[cell].first_unit)
    while index != NONE:
        unit = world.units[index]
        worth = unit.defence * fitness(world.rules, world.sides[unit.side], unit)
        total += points(worth * dug_in_factor(world.rules, unit.entrenchment))
        index = unit.next_in_stack
    return total * int(world.cells[cell].cover) // 100


@inlined
def _engage_attacker(world: World, unit: Unit, odds: float) -> None:
    rules = world.rules
    unit.engaged = True
    intensity = rules.drive_intensity if current_mission(world, unit) == Mission.DRIVE else 1.0
    _expose(world, unit, intensity, 1.0 / max(odds, 1.0 / rules.max_odds))
    if unit.reported_attack != unit.attacking:
        unit.reported_attack = unit.attacking
        log(world, EventKind.COMBAT, unit, unit.attacking, Reason.ATTACKING)
        felt_by(world, world.cells[unit.attacking].holder)


@inlined
def _engage_defender(world: World, unit: Unit, odds: float, driven_share: float) -> None:
    rules = world.rules
    unit.defending = True
    pushed_below = rules.push_morale * odds if driven_share > 0 else 0.0
    unit.yields_below = max(rules.break_morale, pushed_below)
    danger = odds * rules.trapped_losses if is_trapped(world, unit) else odds
    _expose(world, unit, 1.0 + (rules.drive_intensity - 1.0) * driven_share, danger)
    if unit.reported_defence != unit.cell:
        unit.reported_defence = unit.cell
        log(world, EventKind.COMBAT, unit, unit.cell, Reason.DEFENDING)


@inlined
def _expose(world: World, unit: Unit, intensity: float, danger: float) -> None:
    rules = world.rules
    luck = 1.0 + rules.luck * (2.0 * draw_for_turn(world.status, unit, Draw.LUCK) - 1.0)
    unit.losses += points(rules.loss_rate * intensity * danger * luck / rules.ticks)
    unit.intensity = max(unit.intensity, intensity)


@inlined
def _take_losses(world: World, unit: Unit) -> None:
    rules = world.rules
    unit.fought = True
    unit.strength -= unit.losses
    unit.morale = max(0, unit.morale - int(unit.losses * rules.morale_per_loss))
    unit.entrenchment = max(0, unit.entrenchment - int(unit.losses * rules.entrenchment_per_loss))
    unit.experience = min(FULL, unit.experience + points(rules.experience_gain / rules.ticks))
    spend(rules, unit, unit.combat_supply * unit.intensity / rules.ticks)
    unit.losses, unit.intensity = 0, 0.0
    if unit.strength <= 0:
        disband(world, unit, Reason.LOSSES)
