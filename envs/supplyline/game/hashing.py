"""A fingerprint of a game's state."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np

from ..engine.codes import NONE
from ..engine.records import Array
from ..scenario import Scenario
from .arena import Arena
from .view import PROGRESS_FIELDS, routes_ahead

_UNIT_FIELDS = ("alive", "cell", "strength", "stock", "morale", "experience", "entrenchment", "queued")


def state_hash(arena: Arena, game: int) -> str:
    """Covers all that can affect the rest of the game. Things are taken by name, so file order is not."""
    digest = hashlib.sha256(_setting(arena.scenario).encode())
    for array in _state(arena, game):
        digest.update(np.asarray(array, "<i8").tobytes() + b"|")
    return digest.hexdigest()[:32]


def _setting(scenario: Scenario) -> str:
    spec = scenario.spec
    types = {unit.type: spec.unit_types[unit.type].model_dump() for unit in spec.units}
    return json.dumps(
        [
            spec.model_dump(
                mode="json", include={"turns", "start_date", "days_per_turn", "rules", "terrain"}
            ),
            [scenario.board.rows, scenario.board.columns, scenario.board.cell_km],
            {
                side.name: side.model_dump() | {"alliance": scenario.alliance_of[side.name]}
                for side in spec.sides
            },
            {city.name: [city.supply, city.points, city.port] for city in spec.cities},
            {unit.id: [unit.side, unit.type] for unit in spec.units},
            types,
        ],
        sort_keys=True,
    )


def _state(arena: Arena, game: int) -> list[Array]:
    scenario, worlds = arena.scenario, arena.worlds
    units = _by_name([unit.id for unit in scenario.spec.units])
    cities = _by_name([city.name for city in scenario.spec.cities])
    sides, alliances = _by_name(scenario.sides), _by_name(scenario.alliances)
    side_rank = np.append(np.argsort(sides), NONE)  # indexing with NONE finds the last entry
    cells, contacts = worlds.cells[game], worlds.contacts[game][alliances][:, units]
    remembered = contacts["cell"] != NONE
    arrays = [
        *(worlds.status[field][game] for field in ("seed", "turn")),
        *(cells[field] for field in ("terrain", "river", "transport")),
        side_rank[cells["owner"]],
        side_rank[worlds.known_owners[game][alliances]],
        worlds.cities["cell"][game][cities],
        *(worlds.sides[field][game][sides] for field in ("south_sign", "east_sign")),
        *(worlds.units[field][game][units] for field in _UNIT_FIELDS + PROGRESS_FIELDS),
        remembered,
        *(contacts[field][remembered] for field in contacts.dtype.names),
    ]
    for unit in units:
        for task, (exact, route) in zip(
            worlds.tasks[game, unit], routes_ahead(arena, game, unit), strict=False
        ):
            arrays += [[task["mission"], task["target"], exact], route]
    return arrays


def _by_name(names: Sequence[str]) -> list[int]:
    return sorted(range(len(names)), key=names.__getitem__)
