"""Each side's observation, and the candidates that its next action will pick from."""

from typing import NamedTuple

from ..engine.codes import FULL, NONE, ROUTE_LENGTH
from ..engine.condition import supply_level
from ..engine.jit import compiled, entry_point, inlined
from ..engine.memory import prefetch, stream
from ..engine.records import Array
from ..engine.state import Side, World, Worlds, world_at
from .candidates import list_candidates
from .choice_rows import describe_choices
from .features import CHOICES, Choice
from .features import SideFeature as S
from .intel import Intel, gather, known_controller
from .lifelines import trace_lifelines
from .unit_rows import clip, describe_unit


class Observations(NamedTuple):
    """Arrays shaped (games, sides, ...), named as in the observation's dict."""

    units: Array
    side: Array
    alive: Array
    legal: Array


class Upcoming(NamedTuple):
    """The next game of a batch. Its arrays are fetched a little at a time, while this one is observed."""

    cells: Array
    units: Array
    tasks: Array
    step_costs: Array
    city_costs: Array
    candidates: Array


@entry_point("observations")
def observe_games(worlds: Worlds, games: Array, intel: Intel, candidates: Array, out: Observations) -> None:
    for game in games:
        world, upcoming = world_at(worlds, game), _upcoming(worlds, candidates, game)
        for side in range(len(world.sides)):
            gather(world, intel, side)
            if world.rules.supply:
                trace_lifelines(world, intel, world.sides[side])
            _list_choices(world, intel, side, candidates[game, side], upcoming)
            _write_rows(world, intel, side, candidates[game, side], out.units[game, side], upcoming)
            _write_masks(candidates[game, side], out.alive[game, side], out.legal[game, side])
            _describe_side(world, side, out.side[game, side])


@inlined
def _upcoming(worlds: Worlds, candidates: Array, game: int) -> Upcoming:
    game, chart = min(game + 1, len(candidates) - 1), min(game + 1, len(worlds.step_costs) - 1)
    cells, units, tasks = worlds.cells[game], worlds.units[game], worlds.tasks[game]
    return Upcoming(cells, units, tasks, worlds.step_costs[chart], worlds.city_costs[chart], candidates[game])


@inlined
def _list_choices(world: World, intel: Intel, side: int, candidates: Array, upcoming: Upcoming) -> None:
    for slot in range(len(candidates)):
        for choice in range(CHOICES):
            candidates[slot, choice].mission = NONE
    for unit in world.units:
        if unit.side == side and unit.alive:
            prefetch(upcoming.cells, int(unit.index), len(world.units))
            prefetch(upcoming.units, int(unit.index), len(world.units))
            list_candidates(world, intel, unit, candidates[unit.slot])
            prefetch(upcoming.step_costs, int(unit.index), len(world.units))


@inlined
def _write_rows(
    world: World, intel: Intel, side: int, candidates: Array, rows: Array, upcoming: Upcoming
) -> None:
    """A second pass, because a unit's row compares it with the other units that have the same target."""
    for slot in range(len(rows)):
        if candidates[slot, Choice.CARRY_ON].mission == NONE:
            rows[slot][:] = 0.0
    for unit in world.units:
        if unit.side == side and unit.alive:
            describe_unit(world, intel, unit, intel.row)
            prefetch(upcoming.city_costs, int(unit.index), len(world.units))
            prefetch(upcoming.candidates, int(unit.index), len(world.units))
            prefetch(upcoming.tasks[unit.index], 0, ROUTE_LENGTH)  # no farther than its first steps
            describe_choices(world, intel, unit, candidates[unit.slot], intel.row)
            stream(intel.row, rows[unit.slot])


@inlined
def _write_masks(candidates: Array, alive: Array, legal: Array) -> None:
    for slot in range(len(candidates)):
        for choice in range(CHOICES):
            legal[slot, choice] = candidates[slot, choice].mission != NONE
        alive[slot] = legal[slot, Choice.CARRY_ON]
        legal[slot, Choice.CARRY_ON] = 1


@compiled
def _describe_side(world: World, index: int, row: Array) -> None:
    side = world.sides[index]
    row[S.TIME] = world.status.turn / world.status.last_turn
    row[S.SUPPLY_RULE] = world.rules.supply
    row[S.FOG_RULE] = world.rules.fog
    _describe_standing(world, side, row)
    slots = living = strength = supply = enemy_strength = 0
    for unit in world.units:
        contact = world.contacts[side.alliance, unit.index]
        enemy_strength += contact.strength if contact.cell != NONE else 0
        if unit.side == index:
            slots += 1
            living += 1 if unit.alive else 0
            strength += unit.strength
            supply += supply_level(unit)
    row[S.STRENGTH] = strength / (slots * FULL)
    row[S.SUPPLY] = supply / (max(living, 1) * FULL) if world.rules.supply else 1.0
    row[S.ENEMY_STRENGTH] = clip(enemy_strength / (slots * FULL))


@inlined
def _describe_standing(world: World, side: Side, row: Array) -> None:
    """Our points beside what the others are thought to have, as shares of all there are."""
    ours = theirs = own_cities = enemy_cities = 0
    owners = world.known_owners[side.alliance]
    for index in range(len(world.sides)):
        cells = 0
        for cell in range(len(owners)):
            cells += owners[cell] == index
        worth = world.sides[index].bonus_points + cells * world.rules.cell_points
        ours += worth if world.sides[index].alliance == side.alliance else 0
        theirs += worth if world.sides[index].alliance != side.alliance else 0
    for city in world.cities:
        controller = known_controller(world, side, city.cell)
        if controller == side.alliance:
            ours, own_cities = ours + city.points, own_cities + 1
        elif controller != NONE:
            theirs, enemy_cities = theirs + city.points, enemy_cities + 1
    row[S.POINTS] = ours / world.status.all_points
    row[S.LEAD] = (ours - theirs) / world.status.all_points
    row[S.OWN_CITIES] = own_cities / max(len(world.cities), 1)
    row[S.ENEMY_CITIES] = enemy_cities / max(len(world.cities), 1)
