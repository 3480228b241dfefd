"""A scenario as the engine's arrays."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..engine import state
from ..engine.codes import NONE, POINT, QUEUE_LENGTH, Terrain
from ..engine.events import most_events
from ..engine.records import Array, table
from ..engine.rules import Rules, TerrainRules
from .ownership import opening_owners
from .scenario import Scenario
from .schema import LAND_TERRAINS

# Routes to cities are charted in advance while that takes no more entries than this.
MOST_CHARTED_COSTS = 2**19
MOST_CHARTED_CELLS = 2**15  # and while no route can overflow 32 bits


def blank_world(scenario: Scenario) -> state.Worlds:
    """One game with its pieces set out, not yet opened. A generated map is still empty."""
    board, spec = scenario.board, scenario.spec
    cells, units, cities = board.cell_count, len(spec.units), len(spec.cities)
    charted = cells * cities <= MOST_CHARTED_COSTS and cells <= MOST_CHARTED_CELLS
    owners, known_owners = opening_owners(scenario)
    links = board.links()
    return state.Worlds(
        rules=_records(Rules, [spec.rules.model_dump(exclude={"movement"})]),
        terrains=_terrains(scenario),
        links=links,
        compass=board.compass(),
        places=board.places(),
        step_costs=np.zeros((1, *links.shape), np.uint16),
        city_costs=np.zeros((1, cities if charted else 0, cells), np.int32),
        status=_records(state.Status, [{"last_turn": spec.turns, "winner": NONE}]),
        cells=_cells(scenario, owners)[None],
        cities=_cities(scenario)[None],
        sides=_sides(scenario)[None],
        units=_units(scenario)[None],
        tasks=table(state.Task, 1, units, QUEUE_LENGTH),
        depots=table(state.Depot, 1, cities + units),
        known_owners=known_owners.astype(np.int8)[None],
        contacts=_no_contacts(len(scenario.alliances), units)[None],
        events=table(state.Event, 1, most_events(units, scenario.slots * len(spec.sides), spec.rules.ticks)),
        **scratch_space(links, units),
    )


def scratch_space(links: Array, units: int) -> dict[str, Array]:
    """Room for any one search or sort. Pages that are never touched cost no memory."""
    cells = len(links)
    return {
        "cursors": table(state.Cursors, 1),
        "marks": table(state.Mark, cells),
        "heap": table(state.HeapEntry, links.size + units + 1),
        "picks": np.zeros(max(cells, units) + 1, np.uint32),
    }


def _records(record: type, rows: list[dict[str, Any]]) -> Array:
    records = table(record, len(rows))
    for field in rows[0] if rows else ():
        records[field] = [row[field] for row in rows]
    return records


def _terrains(scenario: Scenario) -> Array:
    terrains = table(TerrainRules, len(Terrain))
    terrains[LAND_TERRAINS] = _records(
        TerrainRules, [scenario.spec.terrain[terrain.label].model_dump() for terrain in LAND_TERRAINS]
    )
    return terrains


def _cells(scenario: Scenario, owners: Array) -> Array:
    cells = table(state.Cell, scenario.board.cell_count)
    cells["terrain"] = scenario.layers.terrain.ravel()
    cells["river"] = scenario.layers.rivers.ravel()
    cells["transport"] = scenario.layers.transport.ravel()
    cells["owner"] = owners
    cells["city"] = NONE
    return cells


def _cities(scenario: Scenario) -> Array:
    wanted = [set(side.objectives) for side in scenario.spec.sides]
    rows = [
        {
            "cell": NONE if city.at is None else scenario.board.index(city.at),
            "output": round(city.supply * POINT),
            "points": city.points,
            "objective_of": sum(1 << side for side, names in enumerate(wanted) if city.name in names),
            "first_owner": scenario.sides.index(city.side) if city.side else NONE,
        }
        for city in scenario.spec.cities
    ]
    cities = _records(state.City, rows)
    cities["rank"] = _ranks([(-city.supply, city.name) for city in scenario.spec.cities])
    return cities


def _sides(scenario: Scenario) -> Array:
    rows = [
        {"alliance": _alliance(scenario, side.name), "power": side.power, "bonus_points": side.bonus_points}
        for side in scenario.spec.sides
    ]
    sides = _records(state.Side, rows)
    sides["rank"] = _ranks(scenario.sides)
    return sides


def _units(scenario: Scenario) -> Array:
    rows = []
    slots: Counter[str] = Counter()
    for index, unit in enumerate(scenario.spec.units):
        kind = scenario.spec.unit_types[unit.type]
        rows.append(
            {
                "index": index,
                "key": int.from_bytes(hashlib.blake2b(unit.id.encode(), digest_size=7).digest()),
                "side": scenario.sides.index(unit.side),
                "alliance": _alliance(scenario, unit.side),
                "slot": slots[unit.side],
                "attack": kind.attack.land,
                "defence": kind.defence.land,
                "speed": kind.speed,
                "sight": kind.sight,
                "capacity": round(kind.capacity * POINT),
                "food": kind.food,
                "move_supply": kind.move_supply,
                "combat_supply": kind.combat_supply,
                "drives": kind.drives,
                "supplies": kind.supplies,
                "alive": True,
                "cell": 0 if unit.at is None else scenario.board.index(unit.at),
                "strength": round(unit.strength * POINT),
                "stock": round(kind.capacity * unit.supply),
                "morale": round(unit.morale * POINT),
                "experience": round(unit.experience * POINT),
                "entrenchment": round(unit.entrenchment * POINT),
                "heading": NONE,
                "came_from": NONE,
            }
        )
        slots[unit.side] += 1
    units = _records(state.Unit, rows)
    for index, side in enumerate(scenario.sides):
        army = [(unit.type, unit.id) for unit in scenario.spec.units if unit.side == side]
        units["rank"][units["side"] == index] = _ranks(army)
    return units


def _ranks(keys: Sequence[Any]) -> Array:
    return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))


def _no_contacts(alliances: int, units: int) -> Array:
    contacts = table(state.Contact, alliances, units)
    contacts["cell"] = NONE
    return contacts


def _alliance(scenario: Scenario, side: str) -> int:
    return scenario.alliances.index(scenario.alliance_of[side])
