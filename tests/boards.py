"""Small scenarios for tests, written in a line or two."""

from supplyline.scenario.loading import scenario_from_document


def unit(id, side, at, type="infantry", **condition):
    return {"id": id, **({"side": side} if side else {}), "type": type, "at": list(at), **condition}


def city(name, side, at, **more):
    return {"name": name, "at": list(at), **({"side": side} if side else {}), **more}


def port(name, side, at, **more):
    return city(name, side, at, port=True, **more)


def scenario(
    terrain, units, *, cities=(), sides=("red", "blue"), nations=(), turns=40, overrides=None, **layers
):
    """`terrain` and the other map layers are rows joined by spaces. A side is a name or a whole table."""
    grids = {key: "\n".join(rows.split()) for key, rows in {"terrain": terrain, **layers}.items()}
    document = {
        "format": 1,
        "name": "test",
        "turns": turns,
        "map": grids,
        "sides": [{"name": side} if isinstance(side, str) else side for side in sides],
        "nations": list(nations),
        "cities": list(cities),
        "units": list(units),
    }
    return scenario_from_document(document, "test", overrides)


def theatre(window, nations, units, overrides=None, **more):
    """On a window of the world. `nations` gives those of each side."""
    sides = [{"name": side, "nations": names} for side, names in nations.items()]
    document = {"format": 1, "name": "test", "turns": 10, "map": {"world": window}, "sides": sides}
    return scenario_from_document(document | {"units": units} | more, "test", overrides)
