"""Small games under the four other movement rules, written in a line or two."""

from supplyline import Game, Order
from supplyline.scenario.loading import scenario_from_document

SOURCE_POD = [(62, 54), (60, 50), (91, 26), (50, 62)]  # the speed and size of each shape
TETRAHEDRON = [(91, 26)]


def piece(id, at, type="infantry", **more):
    """A unit whose id is in capitals is red, and any other is blue."""
    at = at if isinstance(at, str) else list(at)
    return {"id": id, "side": "red" if id.isupper() else "blue", "type": type, "at": at, **more}


def pod(id, at, shapes, **more):
    return piece(id, at, "pod", shapes=[{"speed": speed, "size": size} for speed, size in shapes], **more)


def ship(id, at, facing, **more):
    return piece(id, at, "ship", facing=facing, **more)


def grid(rows, board="square"):
    return {"board": board, "terrain": "\n".join(rows.split())}


def sea(rows, columns):
    return grid(("~" * columns + " ") * rows, "hex")


def territories(borders, **leave_costs):
    """`borders` is like "AB BC": each territory's name is one letter. Z is an island, for a bystander."""
    pairs = borders.split()
    entries = [
        {"name": name, "borders": [second for first, second in pairs if first == name]}
        | ({"leave_cost": leave_costs[name]} if name in leave_costs else {})
        for name in sorted({*"".join(pairs), "Z"})
    ]
    return {"board": "territories", "territories": entries}


def document(rule, board, units, cities=(), **rules):
    return {
        "format": 1,
        "name": "test",
        "turns": 20,
        "rules": {"movement": rule, **rules},
        "map": board,
        "sides": [{"name": "red"}, {"name": "blue"}],
        "cities": list(cities),
        "units": list(units),
    }


def table(rule, board, *units, seed=0, **rules):
    return Game(scenario_from_document(document(rule, board, units, **rules), "test"), seed)


def go(id, *path, mission="move_to_contact"):
    return Order(id, mission, path=path)


def sail(id, steps):
    return Order(id, "sail", steps=steps)


def play(game, *orders, submitted=None):
    sides = {
        side: [order for order in orders if game.unit(order.unit).side == side]
        for side in game.scenario.sides
    }
    return game.resolve(sides, submitted)


def moves(events):
    return [(event.unit, event.cell) for event in events if event.kind == "moved"]


def told(events, kind):
    return [(event.unit, event.reason) for event in events if event.kind == kind]


def cells(game, *ids):
    return [game.unit(id).cell for id in ids]
