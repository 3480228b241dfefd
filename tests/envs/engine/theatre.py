"""One board with something of everything on it."""

from tests.boards import city, port, unit
from tests.envs.engine.drill import blue, green, red, start

TERRAIN = "...~~~~~~... ...~~~~~~... ...~~~~~~#~. ...~~~~~~##."
OWNER = "000......011 000......111 000........1 m02........1"
RAILS = "===......... ............ ............ ............"


def theatre(treasury=60, home_front=True, **rules):
    """Red holds the west and a bare port in the east. Green is at peace with it, and Mid is neutral."""
    units = [
        red("inland", (1, 0)),
        red("marine", (0, 2)),
        red("rider", (0, 0)),
        red("stranded", (0, 9)),
        red("para", (0, 0), "airborne"),
        red("walker", (1, 0), "airborne"),
        red("hq", (1, 1), "hq"),
        red("air", (0, 0), "air_fleet"),
        red("fleet", (2, 3), "task_force"),
        red("convoy", (0, 3), "convoy"),
        red("ferry", (1, 3), "convoy"),
        blue("b", (1, 9)),
        green("g", (3, 2)),
        unit("guard", None, (3, 0), nation="Mid"),
    ]
    cities = [
        city("Seat", "red", (0, 0), industry=5),
        port("Dock", "red", (0, 2), industry=0),
        city("Hamlet", "red", (2, 1), industry=0),
        port("Outpost", "red", (0, 9), supply=0),
        city("Bay", "blue", (1, 11)),
    ]
    return start(
        TERRAIN,
        *units,
        cities=cities,
        sides=[{"name": "red", "treasury": treasury, "peace_with": ["green"]}, "blue", "green"],
        nations=[{"name": "Mid", "letter": "m", "reluctance": 40}],
        owner=OWNER,
        transport=RAILS,
        rules={"supply": True, "home_front": home_front, "strategic_speed": 3.0, "landing_range": 8.0}
        | rules,
        overrides={"unit_types.hq.cost": 0},
    )
