import numpy as np
import pytest
from numba.core import event

from supplyline import Game, ScenarioError, load_scenario
from tests.boards import city, scenario, unit


@pytest.fixture
def load(crossing, save):
    return lambda overrides: load_scenario(save(crossing), overrides)


def test_dotted_names_reach_tables_and_lists(load):
    spec = load(
        {
            "turns": 7,
            "rules.stack_limit": 3,
            "sides.blue.power": 1.5,
            "cities.Aburg.supply": 12,
            "units.b.at": (0, 3),
            "unit_types.armor.attack.land": 99,
            "terrain.forest.move_cost": 9,
        }
    ).spec
    assert (spec.turns, spec.rules.stack_limit, spec.cities[0].supply) == (7, 3, 12)
    assert [side.power for side in spec.sides] == [1.0, 1.5]
    assert [unit.at for unit in spec.units] == [[0, 1], [0, 3]]
    assert (spec.unit_types["armor"].attack.land, spec.terrain["forest"].move_cost) == (99, 9)


@pytest.mark.parametrize(
    "overrides",
    [
        {"unit_types.Armor.sight": 9},
        {"unit_types.armor.sight": np.int64(9)},
        {"unit_types.armor": {"sight": 9}},
        {"unit_types": {"armor": {"sight": 9}}},
    ],
)
def test_other_ways_to_write_an_override(load, overrides):
    assert load(overrides).spec == load({"unit_types.armor.sight": 9}).spec


def test_a_name_may_hold_dots():
    cities = [city("St", "red", (0, 0), supply=1), city("St. Lo", "red", (0, 1), supply=1)]
    units = [unit("a", "red", (0, 0)), unit("b", "blue", (0, 2))]
    spec = scenario("...", units, cities=cities, overrides={"cities.St. Lo.supply": 5}).spec
    assert [city.supply for city in spec.cities] == [1, 5]


def test_overrides_leave_their_source_alone():
    units = [unit("a", "red", (0, 0)), unit("b", "blue", (0, 2))]
    plain = scenario("...", units)
    overrides = {"units.a.strength": 5, "rules.stack_limit": 77}
    assert load_scenario(plain, overrides).spec == scenario("...", units, overrides=overrides).spec
    assert scenario("...", units).spec == plain.spec
    assert plain.spec.rules.stack_limit != 77


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"rules.stak_limit": 3}, "rules.stak_limit: unknown key; did you mean 'stack_limit'"),
        ({"rule.fog": False}, "did you mean 'rules'"),
        ({"sides.rde.power": 2}, "sides.rde.power: .*did you mean 'red'"),
        ({"unit_types.armour.speed": 2}, "unit_types.armour: .*did you mean 'armor'"),
        ({"terrain.forrest.defence": 2}, "did you mean 'forest'"),
        ({"sides.red": 2}, "name a key of 'red'"),
        ({"turns.most": 2}, "not a table"),
        ({"sides.red.power": float("nan")}, "sides.red.power: .*finite"),
        ({"rules.fog": "no"}, "rules.fog: .*boolean"),
        (["turns=3"], "overrides: expected a dict"),
    ],
)
def test_a_wrong_override_is_explained(load, overrides, message):
    with pytest.raises(ScenarioError, match=f"mine.toml: .*{message}"):
        load(overrides)


def test_an_override_changes_the_game_and_compiles_nothing():
    def play(overrides):
        game = Game(load_scenario("skirmish", overrides))
        game.resolve({"red": [0] * game.scenario.slots})
        return game.unit("red-hq")

    plain = play({})
    with event.install_recorder("numba:compile") as compilations:
        changed = play({"unit_types.hq.food": 300, "rules.draw_limit": 0, "rules.ticks": 13, "map.rows": 15})
    assert changed.supply < plain.supply
    assert compilations.buffer == []
