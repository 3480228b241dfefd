import datetime
import tomllib

import pytest

from supplyline import Game, bundled_scenarios, load_scenario
from supplyline.scenario.loading import DATA_FOLDER

BARE = """
format = 1
turns = 3
map.terrain = "...."
sides = [{ name = "red" }, { name = "blue" }]
units = [
    { id = "a", side = "red", type = "infantry", at = [0, 0] },
    { id = "b", side = "blue", type = "infantry", at = [0, 3] },
]
"""


def test_a_file_becomes_the_game_that_it_describes(crossing, save):
    game = Game(save(crossing))
    assert (game.scenario.name, game.scenario.turns, game.scenario.sides) == ("crossing", 20, ("red", "blue"))
    assert [(u.id, u.side, u.type, u.cell) for u in game.units] == [
        ("a", "red", "infantry", (0, 1)),
        ("b", "blue", "armor", (0, 4)),
    ]
    assert [(c.name, c.cell, c.side, c.supply) for c in game.cities] == [("Aburg", (0, 0), "red", 100)]
    south = [game.map.TERRAINS[code] for code in game.map.terrain[1]]
    assert south == ["clear", "swamp", "hills", "clear", "impassable", "sea"]
    assert [game.owner((1, column)) for column in range(6)] == ["red", "red", "red", "blue", None, None]


def test_what_is_left_out_takes_its_default(save):
    scenario = load_scenario(save(BARE))
    defaults = tomllib.loads((DATA_FOLDER / "defaults.toml").read_text(encoding="utf-8"))
    assert scenario.spec.rules.model_dump() == defaults["rules"] | {"range_limit": None}  # "unlimited"
    assert scenario.name == "mine"
    assert scenario.alliances == ("red", "blue")
    assert Game(scenario).unit("a").strength == 100


def test_setting_one_number_keeps_those_beside_it(save):
    standard = load_scenario(save(BARE)).spec.unit_types["armor"].model_dump()
    changed = load_scenario(save(BARE + "unit_types.Armor.sight = 17")).spec.unit_types["armor"].model_dump()
    assert changed == standard | {"sight": 17}


def test_a_unit_starts_in_the_condition_given(crossing, save):
    condition = {"strength": 11, "supply": 22, "morale": 33, "experience": 44, "entrenchment": 55.5}
    unit = Game(save(crossing + "".join(f"{key} = {value}\n" for key, value in condition.items()))).unit("b")
    assert {key: getattr(unit, key) for key in condition} == condition


def test_a_scenario_can_add_a_unit_type(save):
    numbers = "speed = 2\nsight = 1\ncapacity = 50\nfood = 1\nmove_supply = 1\ncombat_supply = 1\n"
    cavalry = f"[unit_types.cavalry]\nattack.land = 3\ndefence.land = 2\n{numbers}"
    assert Game(save(BARE.replace("infantry", "cavalry") + cavalry)).unit("a").type == "cavalry"


@pytest.mark.parametrize("date", ["1939-09-01", '"1939-09-01"'])
def test_turns_have_dates(save, date):
    scenario = load_scenario(save(BARE + f"start_date = {date}\ndays_per_turn = 2"))
    assert scenario.date_at(1.25) == datetime.datetime(1939, 9, 3, 12)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_each_bundled_scenario_loads_and_plays(name):
    game = Game(name)
    game.resolve()
    assert (game.scenario.name, game.turn) == (name, 1)
