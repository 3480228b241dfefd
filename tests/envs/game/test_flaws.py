"""The warnings of `supplyline check`, and that the reach behind them is never too short."""

import numpy as np
import pytest

from supplyline import Game, bundled_scenarios, load_scenario
from supplyline.game.playability.flaws import Opening, flaws_of
from supplyline_agents import load_agent
from tests.boards import city
from tests.envs.engine.drill import blue, board, red

FRONT = """
format = 1
turns = 30
sides = [{ name = "red" }, { name = "blue" }]
cities = [
    { name = "Rose", side = "red", at = [0, 0] },
    { name = "Bay", side = "blue", at = [0, 8] },
    { name = "Cape", side = "blue", at = [2, 8] },
]
units = [
    { id = "r1", side = "red", type = "infantry", at = [0, 0] },
    { id = "r2", side = "red", type = "infantry", at = [2, 0] },
    { id = "b1", side = "blue", type = "infantry", at = [0, 8] },
]
map.terrain = ".........\\n.........\\n........."
"""
STRAIT = {"map.terrain": "....~....\n....~....\n....~...."}
WALLED = {"map.terrain": ".........\n##.......\n.#......."}
KEEP = {"map.terrain": ".........\n.......##\n.......#."}
COAST = {"map.terrain": ".........\n~~~~.....\n~~~~....."}
PORT = {"cities.Rose.port": True}
CHANNEL = {"map.terrain": ".~~~~....\n~~~~~....\n~~~~~....", "units.r2.type": "convoy", **PORT}
NO_SPECIALS = {"rules.special_choices": False}
AIRBORNE = {"units.r1.type": "airborne"}
HOME = {"rules.home_front": True}
TAKE_BAY, TAKE_CAPE = ({"sides.red.objectives": [city]} for city in ("Bay", "Cape"))
NEUTRAL = """
nations = [{ name = "Between", letter = "n" }]
map.owner = "0000n1111\\n0000n1111\\n0000n1111"
"""


@pytest.fixture
def flaws(tmp_path):
    def of(overrides, more=""):
        (tmp_path / "front.toml").write_text(FRONT + more)
        found = flaws_of(load_scenario(tmp_path / "front.toml", overrides))
        assert all(name in flaw.text for flaw in found for name in flaw.names)
        return [(flaw.flag, *flaw.names) for flaw in found]

    return of


@pytest.mark.parametrize(
    ("overrides", "flaw"),
    [
        ({"sides.red.objectives": ["Rose"]}, ("objectives_held", "red", "Rose")),
        (KEEP | TAKE_CAPE, ("objective_out_of_reach", "red", "Cape")),
        (TAKE_BAY | {"turns": 6}, ("objective_out_of_reach", "red", "Bay")),
        (CHANNEL | TAKE_CAPE | {"rules.landing_range": 1}, ("objective_out_of_reach", "red", "Cape")),
        (CHANNEL | TAKE_CAPE | NO_SPECIALS, ("objective_out_of_reach", "red", "Cape")),
        (KEEP | TAKE_CAPE | NO_SPECIALS | AIRBORNE, ("objective_out_of_reach", "red", "Cape")),
        (TAKE_BAY | {"units.r1.type": "hq", "units.r2.type": "hq"}, ("objective_out_of_reach", "red", "Bay")),
        (KEEP | {"sides.blue.capital": "Cape"}, ("capital_out_of_reach", "blue", "Cape")),
        (
            {"rules.cell_points": 0} | {f"cities.{city}.points": 0 for city in ("Rose", "Bay", "Cape")},
            ("no_points", "red", "blue"),
        ),
        ({"sides.blue.bonus_points": 102}, ("too_few_points", "red")),
        (KEEP | {"cities.Cape.points": 500}, ("too_few_points", "red")),
        (STRAIT, ("no_contact", "red", "blue")),
        ({"turns": 2}, ("no_contact", "red", "blue")),
        ({"sides.red.peace_with": ["blue"]}, ("no_contact", "red", "blue")),
        ({"unit_types.infantry.speed": 0}, ("cannot_move", "blue")),
        ({"units.b1.type": "air_fleet"}, ("cannot_move", "blue")),
        ({"unit_types.infantry.attack.land": 0}, ("cannot_attack", "red")),
        (WALLED, ("stranded", "r2")),
        (STRAIT, ("stranded", "r1", "r2")),
        (
            {
                "rules.movement": "first_come",
                "units.r2.movement_points": 1,
                "map.terrain": ".........\nf........\n.f.......",
            },
            ("stranded", "r2"),
        ),
        (WALLED, ("no_supply", "r2")),
        ({"cities.Rose.supply": 0}, ("no_supply", "red")),
        (COAST | {"units.r2.type": "task_force"}, ("no_port", "r2")),
        (
            {"units.r2.type": "air_fleet", "cities.Rose.at": [0, 3], "unit_types.air_fleet.range": 1},
            ("no_base", "r2"),
        ),
        (HOME | {"cities.Rose.industry": 0}, ("cannot_build", "red")),
        (HOME | {"cities.Rose.industry": 1}, ("cannot_build", "red")),
        (HOME | {"sides.blue.spare_slots": 0}, ("cannot_build", "blue")),
    ],
)
def test_a_flaw_is_named(flaws, overrides, flaw):
    assert flaw in flaws(overrides)


@pytest.mark.parametrize(
    "overrides",
    [
        {},
        TAKE_BAY | {"turns": 7},
        TAKE_BAY | {"turns": 6, "rules.hold_turns": 1},
        TAKE_BAY | {"sides.blue.bonus_points": 5000},
        {"sides.blue.bonus_points": 101},
        {"sides.blue.bonus_points": 5000, "sides.blue.capital": "Bay"},
        KEEP | TAKE_CAPE | {"sides.blue.capital": "Bay"},
        KEEP | TAKE_CAPE | AIRBORNE,
        CHANNEL | TAKE_CAPE | {"cities.Rose.points": 0},
        COAST | PORT | {"units.r2.type": "task_force"},
        HOME | {"sides.red.peace_with": ["blue"]},
        {"cities.Rose.supply": 0, "rules.supply": False},
    ],
)
def test_a_set_up_with_some_way_to_win_has_none(flaws, overrides):
    assert flaws(overrides) == []


@pytest.mark.parametrize(("centre", "gained"), [(False, True), (True, False)])
def test_land_that_could_be_cut_off_from_every_centre_is_within_reach(centre, gained):
    cities = [city("Home", "red", (0, 0))] + [city("Keep", "blue", (0, 9))] * centre
    units = red("a", (0, 0)), blue("b", (0, 8))
    scenario = board("." * 10, *units, cities=cities, owner="0111111111", turns=2, rules={"supply": True})
    assert Opening(scenario).reaches["red"].gains[7] == gained


def test_a_neutral_is_a_wall_unless_a_home_front_can_bring_it_in(flaws):
    assert ("objective_out_of_reach", "red", "Bay") in flaws(TAKE_BAY, NEUTRAL)
    assert flaws(TAKE_BAY | HOME, NEUTRAL) == []


def test_a_territory_that_costs_more_than_the_range_strands_its_units():
    found = flaws_of(load_scenario("territories", {"rules.leave_cost": 4}))
    assert any(flaw.flag == "stranded" and "can never move" in flaw.text for flaw in found)


SMALL = [name for name in bundled_scenarios() if name != "world_1939"]


@pytest.mark.parametrize("name", SMALL)
def test_a_bundled_scenario_has_none(name):
    assert flaws_of(load_scenario(name)) == []


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("turns", [1, 3, 8])
def test_no_game_takes_a_cell_that_is_out_of_reach(name, turns):
    scenario = load_scenario(name, {"turns": turns})
    game, agents = Game(scenario), {side: load_agent("greedy") for side in scenario.sides}
    while not game.done:
        game.resolve({side: agent.act(game.view(side)) for side, agent in agents.items()})
    owners = game._arena.worlds.cells["controller"][0]
    for reach in Opening(scenario).reaches.values():
        assert not np.any((owners == reach.alliance) & ~reach.gains)
