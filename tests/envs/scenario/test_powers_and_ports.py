"""The keys for nations, capitals, truces, ports, canals and formations."""

import pytest

from supplyline import Game, ScenarioError, load_scenario
from tests.boards import city, port, scenario, unit


def coast(overrides=None):
    return scenario(
        "...~ ...~",
        [
            unit("a", None, (0, 0), nation="North"),
            unit("b", "blue", (1, 2)),
            unit("guard", None, (1, 0), nation="Mid"),
            unit("ship", "red", (0, 2), "convoy"),
        ],
        cities=[
            port("Dock", None, (0, 2), supply=80),
            city("Midtown", None, (1, 0)),
            city("Bay", "blue", (1, 1)),
        ],
        nations=[{"name": "North", "side": "red", "letter": "n"}, {"name": "Mid", "letter": "m"}],
        owner="nnn. m11.",
        overrides=overrides,
    )


def test_a_nations_land_cities_and_units_are_its_sides():
    game = Game(coast())
    assert (game.unit("a").side, game.unit("a").nation, game.owner((0, 1))) == ("red", "North", "red")
    assert [(city.side, city.port) for city in game.cities] == [("red", True), (None, False), ("blue", False)]
    assert [unit.id for unit in game.units] == ["a", "b", "ship"]


def test_industry_follows_supply_unless_it_is_given():
    assert Game(coast()).cities[0].industry == 8
    assert Game(load_scenario(coast(), {"cities.Dock.supply": 30})).cities[0].industry == 3
    assert Game(coast({"cities.Dock.industry": 0})).cities[0].industry == 0


def test_a_truce_binds_both_whichever_names_it():
    game = Game(coast({"sides.blue.peace_with": ["red"]}))
    assert [game.home_front(side).at_peace_with for side in ("red", "blue")] == [("blue",), ("red",)]


def test_the_home_front_adds_slots_for_new_units_neutrals_and_three_departments():
    spares = {"sides.red.spare_slots": 2, "sides.blue.spare_slots": 1}
    assert coast(spares).slots == 2
    assert coast(spares | {"rules.home_front": True}).slots == 2 + 2 + 1 + 3


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("sides.red.capital", "Dokc", "sides.red.capital: .*did you mean 'Dock'"),
        ("sides.red.capital", "Bay", "sides.red.capital: 'Bay' is not one of its cities"),
        ("sides.red.peace_with", ["bleu"], "sides.red.peace_with: unknown side or alliance"),
        ("sides.red.peace_with", ["red"], "sides.red.peace_with: .*own side"),
        ("sides.red.treasury", -1, "sides.red.treasury: .*greater than or equal to 0"),
        ("nations.North.side", "green", "nations.North.side: unknown side"),
        ("nations.Mid.name", "blue", "nations.blue: has the name of a side"),
        ("nations.Mid.name", "North", "nations.North: .*used 2 times"),
        ("nations.Mid.letter", "n", "nations.Mid.letter: 'North' already has 'n'"),
        ("nations.Mid.letter", "mm", "nations.Mid.letter: "),
        ("nations.Mid.influence", {"green": 5}, "nations.Mid.influence: unknown side"),
        ("nations.Mid.reluctance", 0, "nations.Mid.reluctance: .*greater than or equal to 1"),
        ("map.owner", "nnn.\n111.", "nations.Mid: a neutral needs land"),
        ("map.owner", "nnx.\nm11.", "map.owner: unknown symbol 'x'"),
        ("map.canals", "+", "map.canals: is 1 rows by 1 columns"),
        ("cities.Bay.port", True, "cities.Bay.port: a port must border the sea"),
        ("cities.Midtown.side", "red", "cities.Midtown.at: .*land of neutral 'Mid'"),
        ("units.a.nation", "Nort", "units.a.nation: .*did you mean 'North'"),
        ("units.a.side", "blue", "units.a.side: 'blue' does not command 'North'"),
        ("units.a.at", [1, 0], "units.a.at: .*land of neutral 'Mid'"),
        ("units.guard.at", [0, 1], "units.guard.at: .*outside neutral 'Mid'"),
        ("units.ship.at", [0, 1], "units.ship.at: .*a ship starts at sea or in a port"),
        ("units.b.size", "armee", "units.b.size: .*did you mean 'army'"),
        ("units.b.attack", {"space": 1}, "units.b.attack.space: unknown key"),
        ("unit_types.convoy.level", "lake", "unit_types.convoy.level: .*not known"),
        ("unit_types.convoy.drives", True, "unit_types.convoy.drives: .*level 'sea'"),
        ("unit_types.submarine.range", 3, "unit_types.submarine.range: .*level 'submerged'"),
        ("unit_types.armor.cargo", 5, "unit_types.armor.cargo: .*level 'land'"),
        ("unit_types.air_fleet.supplies", True, "unit_types.air_fleet.supplies: .*level 'air'"),
    ],
)
def test_a_wrong_value_is_refused_with_its_key_and_the_cause(key, value, message):
    with pytest.raises(ScenarioError, match=message):
        coast({key: value})
