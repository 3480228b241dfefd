"""Crowded boards for the four other movement rules, filled in from a seed, and random orders for them."""

import itertools

import numpy as np
from hypothesis import strategies as st

from supplyline import Order
from supplyline.scenario.loading import scenario_from_document
from tests.envs.movement.slow import FACINGS, hex_beside, hexes_of
from tests.envs.movement.tables import document, grid, piece, pod, ship, territories

RULES = ["first_come", "initiative", "strength", "range_limit"]
BUNDLED = ["provinces", "pods", "squadron", "territories"]
TYPES = ["infantry", "armor", "hq"]


def pick(rng, options):
    return options[rng.integers(len(options))]


def loaded(crowd):
    return scenario_from_document(crowd, "test")


def crowd(rule, seed, **rules):
    """A scenario's document. There are few distinct values in it, so that ties are common."""
    rng = np.random.default_rng(seed)
    board, units, sites = _FILLERS[rule](
        rng, (f"{pick(rng, 'Aa') if n > 1 else 'Aa'[n]}{n}" for n in itertools.count())
    )
    cities = [
        {"name": f"city-{n}", "at": sites[site], "side": side}
        for n, (site, side) in enumerate(zip(rng.permutation(len(sites)), ["red", "blue"], strict=False))
    ]
    if rule == "range_limit":
        rules = {"range_limit": pick(rng, ["unlimited", 2, 3, 5])} | rules
    return document(rule, board, units, cities, **rules)


def _ground(rng, symbols, open_symbols):
    terrain = rng.choice(list(symbols), rng.integers(4, 7, 2))
    terrain[0] = terrain[-1] = symbols[0]
    return " ".join(map("".join, terrain)), np.argwhere(np.isin(terrain, list(open_symbols))).tolist()


def _armies(rng, ids):
    rows, land = _ground(rng, "......fsm~", ".fs")
    units = []
    for at in rng.permutation(land)[: len(land) * 3 // 5].tolist():
        first = next(ids)
        for id in [first, first + "'", first + "''"][: pick(rng, [1, 1, 2, 3])]:
            units.append(piece(id, at, pick(rng, TYPES), movement_points=pick(rng, [1, 2, 3, 3, 4, 11])))
    return grid(rows), units, land


def _pods(rng, ids):
    rows, land = _ground(rng, "......fm#", ".fm")
    shapes = [(30, 90), (60, 50), (60, 100), (90, 10)]
    starts = rng.permutation(land)[: len(land) * 3 // 5].tolist()
    return (
        grid(rows),
        [pod(next(ids), at, [pick(rng, shapes) for _ in range(rng.integers(1, 3))]) for at in starts],
        land,
    )


def _ships(rng, ids):
    rows, water = _ground(rng, "~~~~~~~~~~~.", "~")
    free, ships = set(map(tuple, water)), []
    for bow in map(tuple, rng.permutation(water).tolist() * 2):
        if free >= hexes_of(bow, facing := pick(rng, FACINGS)) and (len(ships) < 2 or len(free) > 3):
            free -= hexes_of(bow, facing)
            ships.append(ship(next(ids), bow, facing, weight=pick(rng, [1, 2]), crew=pick(rng, [1, 500])))
    return grid(rows, "hex"), ships, water


def _territories(rng, ids):
    names = "ABCDEFGHI"
    borders = ["".join(pair) for pair in itertools.combinations(names, 2) if rng.random() < 0.35]
    costs = {name: pick(rng, [0, 1, 1, 1, 2, 3]) for name in names}
    units = []
    for at in rng.permutation(list(names))[:5].tolist():
        first = next(ids)
        units += [piece(first + "'" * n, at, pick(rng, TYPES)) for n in range(rng.integers(1, 4))]
    return territories(" ".join([*borders, "AB CD EF GH HI"]), **costs), units, list(names)


_FILLERS = dict(zip(RULES, [_armies, _pods, _ships, _territories], strict=True))

crowds = st.builds(
    crowd, st.sampled_from(RULES), st.integers(0, 2**32), loss_rate=st.sampled_from([5.0, 25.0])
)


def neighbours(scenario, cell):
    """The cells that a step from `cell` can enter, worked out from the scenario and not from the engine."""
    spec, terrain = scenario.spec, scenario.layers.terrain
    if spec.map.territories:
        pairs = [{each.name, other} for each in spec.map.territories for other in each.borders]
        return sorted({name for pair in pairs if cell in pair for name in pair} - {cell})
    row, column = cell
    around = [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)]
    around = [hex_beside(cell, facing) for facing in FACINGS] if spec.map.board == "hex" else around
    allowed = {"first_come": ".fhsd", "initiative": ".fhmsd", "strength": "~"}[spec.rules.movement]
    on_map = [at for at in around if 0 <= at[0] < terrain.shape[0] and 0 <= at[1] < terrain.shape[1]]
    return [at for at in on_map if ".fhmsd~#"[terrain[at]] in allowed]


def random_walk(rng, scenario, start, length):
    """It never returns to its start, which would read as an order that is partly carried out."""
    path = [start]
    while len(path) <= length and (ways := [at for at in neighbours(scenario, path[-1]) if at != start]):
        path.append(pick(rng, ways))
    return path[1:]


def random_steps(rng):
    return "".join(rng.choice(list("FFFLLRR."), rng.integers(1, 7)))


def random_orders(rng, scenario, units):
    """Up to two orders for each unit, some of them forbidden."""
    orders = []
    for unit in (unit for unit in units for _ in range(pick(rng, [0, 1, 1, 2]))):
        mission = pick(
            rng,
            ["hold", "entrench", "retreat", "rally", "patrol", "move_to_contact", "drive"] + 4 * ["advance"],
        )
        if unit.facing and rng.random() < 0.5:
            orders.append(Order(unit.id, "sail", steps=random_steps(rng)))
        elif mission in ("hold", "entrench", "retreat", "rally"):
            orders.append(Order(unit.id, mission))
        elif rng.random() < 0.4:
            orders.append(Order(unit.id, mission, path=random_walk(rng, scenario, unit.cell, 4)))
        else:
            orders.append(
                Order(unit.id, mission, scenario.board.cell(rng.integers(scenario.board.cell_count)))
            )
    return orders
