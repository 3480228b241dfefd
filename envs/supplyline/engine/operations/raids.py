"""Raids on passages by sea. Warships fall on a laden convoy that passes them, and its escorts hit back."""

from ..codes import NONE, EventKind, Level, Reason
from ..combat.battle import attack_of
from ..combat.losses import expose, odds_of, success_at, take_losses
from ..jit import compiled, inlined
from ..map.board import is_beside
from ..state import Unit, World
from ..units.condition import fitness, is_broken, worth_of
from ..units.events import felt_by, log
from ..units.relations import at_war
from .ferries import is_aboard, is_ferrying


@compiled
def raid_passages(world: World) -> None:
    """One tick. A ship raids once in a turn, and that counts as a whole turn's fighting."""
    for convoy in world.units:
        if _is_laden(world, convoy) and _stands_for_stack(world, convoy):
            _raid(world, convoy, _list_ships_around(world, convoy))
    take_losses(world, 1)


@inlined
def _is_laden(world: World, convoy: Unit) -> bool:
    return is_ferrying(world, convoy) and world.tasks[convoy.index, 0].under_way


@inlined
def _stands_for_stack(world: World, convoy: Unit) -> bool:
    """Convoys in one cell are raided together, once. It makes no difference which of them stands for all."""
    index = int(convoy.next_in_stack)
    while index != NONE and not _is_laden(world, world.units[index]):
        index = world.units[index].next_in_stack
    return index == NONE


@inlined
def _list_ships_around(world: World, convoy: Unit) -> int:
    """In `world.picks`, with the convoy itself. Returns how many."""
    count = 0
    for ship in world.units:
        if ship.afloat and ship.alive and is_beside(world, ship.cell, convoy.cell):
            world.picks[count], count = ship.index, count + 1
    return count


@inlined
def _raids(world: World, ship: Unit, convoy: Unit) -> bool:
    is_free = ship.raided_at == NONE or ship.raided_at == world.status.tick
    is_able = ship.attack[Level.SEA] > 0 and not is_broken(world.rules, ship)
    return is_free and is_able and at_war(world, ship.side, convoy.alliance)


@inlined
def _raid(world: World, convoy: Unit, ships: int) -> None:
    attack = raiders_defence = escorts_defence = 0
    for index in world.picks[:ships]:
        ship = world.units[index]
        defence = worth_of(ship.defence[Level.SEA] * fitness(world.rules, ship))
        if _raids(world, ship, convoy):
            attack += attack_of(world, ship, Level.SEA.value)
            raiders_defence += defence
        elif ship.alliance == convoy.alliance:
            escorts_defence += defence
    if attack == 0:
        return
    odds = odds_of(world, attack, escorts_defence)
    for index in world.picks[:ships]:
        ship = world.units[index]
        if _raids(world, ship, convoy):
            reply = odds_of(world, _escorts_attack(world, convoy, ships, ship.level), raiders_defence)
            _fight(world, ship, convoy, reply, success_at(odds), Reason.ATTACKING)
            ship.raided_at = world.status.tick
        elif ship.alliance == convoy.alliance:
            _fight(world, ship, convoy, odds, 1.0 - success_at(odds), Reason.DEFENDING)
            if ship.cell == convoy.cell and _is_laden(world, ship):
                _alarm_troops(world, ship)


@inlined
def _escorts_attack(world: World, convoy: Unit, ships: int, level: int) -> int:
    attack = 0
    for index in world.picks[:ships]:
        if world.units[index].alliance == convoy.alliance:
            attack += attack_of(world, world.units[index], level)
    return attack


@compiled
def _fight(world: World, ship: Unit, convoy: Unit, danger: float, success: float, part: Reason) -> None:
    expose(world, ship, 1.0, world.rules.loss_rate * world.rules.sea_intensity * danger, success)
    log(world, EventKind.COMBAT, ship, convoy.cell, part)
    felt_by(world, convoy.alliance)


@inlined
def _alarm_troops(world: World, convoy: Unit) -> None:
    for unit in world.units:
        if is_aboard(world, unit, convoy):
            log(world, EventKind.RAIDED, unit, convoy.cell, Reason.NO_REASON)
