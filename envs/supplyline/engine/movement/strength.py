"""The `strength` rule: ships of two hexes step together, and each hex goes to the strongest that wants it.

A ship needs one new hex for a step, and gives up its stern's. Once every hex has one claimant, the ships
that wait on each other form simple lines and loops.
"""

from ..codes import NONE, EventKind, Helm, Mission, Reason
from ..jit import compiled, inlined
from ..state import Unit, World
from ..state.rng import DRAW_BITS, Draw, draw_bits
from ..units.condition import spend
from ..units.events import felt_by, log, log_blocked
from ..units.missions import attacks, complete_mission, current_mission
from ..units.stacks import enemies_around, enter, holds_enemy, lift_stern, place_stern, stern_of
from ..units.territory import take_cell
from .helm import choose_helm, facing_after, hex_needed
from .melee import engage
from .rounds import arrive


@compiled
def allot_steps(world: World) -> None:
    for ship in world.units:
        ship.allowance = world.rules.ticks if ship.speed > 0 else 0


@compiled
def move_ships(world: World) -> None:
    # Routes are searched for with the marks, so every ship decides before any stakes a claim in them.
    for ship in world.units:
        _take_helm(world, ship)
    world.cursors.search += 1
    for ship in world.units:
        if ship.heading != NONE:
            _stake_claim(world, ship)
    for ship in world.units:
        if _has_claim(world, ship) and world.cells[ship.heading].stack == 0:
            _lead_line(world, ship)
    for ship in world.units:
        if _has_claim(world, ship) and _is_in_loop(world, ship):
            lift_stern(world, ship)
            _lead_line(world, world.units[_claimant(world, stern_of(world, ship))])
    for ship in world.units:
        if ship.heading != NONE:
            _stop(world, ship)
    for ship in world.units:
        if ship.alive:
            _end_step(world, ship)


@inlined
def _take_helm(world: World, ship: Unit) -> None:
    """Set the ship's `heading` to the hex that it needs, if it is free to move."""
    if not ship.alive:
        return
    is_held = ship.grappled > 0 and _touches_enemy(world, ship)
    ship.grappled = ship.grappled - 1 if is_held else 0
    ship.helm = choose_helm(world, ship) if ship.allowance > 0 else Helm.WAIT.value
    if ship.helm == Helm.WAIT:
        _tick_off(world, ship)
    elif is_held:
        log_blocked(world, ship, ship.cell, Reason.GRAPPLED)
    else:
        ship.heading = hex_needed(world, ship, ship.helm)
        if ship.heading == NONE:
            log_blocked(world, ship, ship.cell, Reason.IMPASSABLE)


@inlined
def _touches_enemy(world: World, ship: Unit) -> bool:
    return enemies_around(world, ship.cell, ship) + enemies_around(world, stern_of(world, ship), ship) > 0


@inlined
def _strength(world: World, ship: Unit) -> tuple[bool, float, float, int]:
    """Ships that are grappled or still need no rank: they keep both their hexes against anyone."""
    lot = draw_bits(world.status, ship.key, Draw.CLAIM, world.status.tick)
    return ship.helm == Helm.FORWARD, ship.weight, ship.crew, lot


@inlined
def _claimant(world: World, cell: int) -> int:
    mark = world.marks[cell]
    return int(mark.cost) if mark.search == world.cursors.search else NONE


@inlined
def _stake_claim(world: World, ship: Unit) -> None:
    rival, mark = _claimant(world, ship.heading), world.marks[ship.heading]
    if rival == NONE or _strength(world, ship) > _strength(world, world.units[rival]):
        mark.search, mark.cost = world.cursors.search, ship.index


@inlined
def _has_claim(world: World, ship: Unit) -> bool:
    """It has yet to move in this step, and no stronger ship wants the same hex."""
    return ship.heading != NONE and _claimant(world, ship.heading) == ship.index


@inlined
def _is_in_loop(world: World, ship: Unit) -> bool:
    """Whether following those who wait on its stern, and on theirs, leads back to the ship."""
    index = _claimant(world, stern_of(world, ship))
    while index != NONE and index != ship.index and _has_claim(world, world.units[index]):
        index = _claimant(world, stern_of(world, world.units[index]))
    return index == ship.index


@compiled
def _lead_line(world: World, leader: Unit) -> None:
    """Move a ship, then the one that waits on its stern, and so on."""
    index = int(leader.index)
    while index != NONE and _has_claim(world, world.units[index]):
        ship = world.units[index]
        index = _claimant(world, stern_of(world, ship))
        _move(world, ship)


@inlined
def _move(world: World, ship: Unit) -> None:
    cell = int(ship.heading)
    lift_stern(world, ship)
    spend(world.rules, ship, ship.move_supply)
    if ship.helm == Helm.FORWARD:
        enter(world, ship, cell, Reason.NO_REASON)
    else:
        ship.facing, ship.heading = facing_after(ship, ship.helm), NONE
        ship.moved, ship.was_blocked = True, False
        log(world, EventKind.TURNED, ship, cell, Reason.NO_REASON)
    place_stern(world, ship)
    take_cell(world, ship, cell)
    _tick_off(world, ship)


@inlined
def _tick_off(world: World, ship: Unit) -> None:
    task = world.tasks[ship.index, 0]
    if current_mission(world, ship) == Mission.SAIL:
        task.step = min(task.step + 1, task.length)


@inlined
def _stop(world: World, ship: Unit) -> None:
    cell, reason = int(ship.heading), Reason.OCCUPIED
    if not _has_claim(world, ship):
        reason = Reason.GAVE_WAY
    elif holds_enemy(world.cells[cell], ship.alliance):
        reason, ship.attacking = Reason.ENEMY, cell
    log_blocked(world, ship, cell, reason)
    ship.heading = NONE


@inlined
def _end_step(world: World, ship: Unit) -> None:
    """A `sail` order that has run out waits for the end of the turn, so the next one starts a turn afresh."""
    task = world.tasks[ship.index, 0]
    if current_mission(world, ship) == Mission.SAIL:
        if task.step == task.length and world.status.tick == world.rules.ticks:
            complete_mission(world, ship)
    elif ship.helm == Helm.FORWARD and not ship.was_blocked:
        arrive(world, ship)
    engage(world, ship)
    if ship.attacking != NONE and attacks(current_mission(world, ship)):
        _throw_grapples(world, ship, world.units[world.cells[ship.attacking].first_unit])


@inlined
def _throw_grapples(world: World, ship: Unit, foe: Unit) -> None:
    lot = draw_bits(world.status, ship.key, Draw.GRAPPLE, world.status.tick)
    if lot < world.rules.grapple_chance * (1 << DRAW_BITS):
        ship.grappled = foe.grappled = world.rules.grapple_steps
        log(world, EventKind.GRAPPLED, ship, ship.attacking, Reason.NO_REASON)
        felt_by(world, foe.alliance)
