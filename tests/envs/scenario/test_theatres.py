from collections import Counter

import pytest

from supplyline import Game, ScenarioError, find_path, load_scenario
from tests.boards import theatre
from tests.setups import duel

WEST = {"north": 54, "south": 46, "west": -2, "east": 12}
NATIONS = {"red": ["Germany"], "blue": ["France", "United Kingdom"]}


def troops(id, side, **place):
    return {"id": id, "side": side, "type": "infantry", **place}


ARMIES = [troops("r", "red", at="Cologne"), troops("b", "blue", lat=49.2, lon=4.0)]


def west(units=(), window=WEST, nations=NATIONS, **more):
    return theatre(window, nations, [*ARMIES, *units], **more)


def cities_of(scenario):
    return {city.name: city for city in Game(scenario).cities}


def test_a_window_brings_its_ground_cities_and_countries():
    scenario = west()
    game, cities = Game(scenario), cities_of(scenario)
    assert game.map.terrain.shape == (23, 40)
    assert [cities[name].side for name in ("Paris", "London", "Cologne", "Brussels")] == [
        "blue",
        "blue",
        "red",
        None,
    ]
    assert "Berlin" not in cities
    assert cities["Paris"].cell == scenario.cell_at(48.86, 2.35)
    assert cities["Paris"].supply > cities["Reims"].supply > 0
    assert {nation.name for nation in game.nations if nation.side is None} >= {"Belgium", "Switzerland"}
    assert game.supply_at("Belgium", cities["Brussels"].cell).percent == 100
    assert scenario.lat_lon(cities["Paris"].cell) == pytest.approx((48.86, 2.35), abs=0.18)


def test_units_are_placed_by_city_alias_or_coordinates():
    scenario = west(
        [troops("c", "red", at="köln"), {"id": "f", "side": "blue", "type": "convoy", "at": "Le Havre"}]
    )
    game, cities = Game(scenario), cities_of(scenario)
    assert game.unit("r").cell == game.unit("c").cell == cities["Cologne"].cell
    assert game.unit("b").cell == scenario.cell_at(49.2, 4.0)
    assert game.map.TERRAINS[game.map.terrain[game.unit("f").cell]] == "sea"
    assert max(abs(a - b) for a, b in zip(game.unit("f").cell, cities["Le Havre"].cell, strict=True)) == 1


def test_a_count_spreads_over_its_own_land_whatever_the_order_of_the_file():
    counts = [troops("wall", "red", at="Aachen", count=12), troops("line", "red", at="Aachen", count=5)]
    scenario = west(counts)
    units = [unit for unit in Game(scenario).units if "-" in unit.id]
    assert {unit.id for unit in units} >= {"wall-1", "wall-12", "line-5"}
    assert set(Counter(unit.cell for unit in units).values()) == {1}
    assert {scenario.nations[scenario.layers.nation[unit.cell]] for unit in units} == {"Germany"}
    assert Game(west(counts[::-1])).state_hash() == Game(scenario).state_hash()


def test_an_entry_or_an_override_changes_only_what_it_names_of_a_city():
    plain = cities_of(west())
    entries = [{"name": "Paris", "supply": 1}, {"name": "Camp", "lat": 48.0, "lon": 0.9}]
    scenario = west(cities=entries)
    changed = cities_of(load_scenario(scenario, {"cities.Reims.points": 7}))
    assert changed["Paris"] == plain["Paris"]._replace(supply=1, industry=0.1, centre=False)
    assert changed["Reims"] == plain["Reims"]._replace(points=7)
    assert changed["Camp"].side == "blue"


def test_an_alias_names_a_city_everywhere_and_the_window_s_own_comes_first():
    changes = {"sides.red.capital": "Köln", "sides.blue.objectives": ["köln"], "cities.Koln.points": 9}
    scenario = west(
        window=WEST | {"smallest_city": 5000}, cities=[{"name": "cologne", "supply": 3}], overrides=changes
    )
    assert (scenario.spec.sides[0].capital, scenario.spec.sides[1].objectives) == ("Cologne", ["Cologne"])
    assert (cities_of(scenario)["Cologne"].supply, cities_of(scenario)["Cologne"].points) == (3, 9)
    assert cities_of(load_scenario("poland_1939", {"cities.Brest.points": 5}))["Brest-Litovsk"].points == 5
    assert "Reims" in cities_of(
        west(window=WEST | {"smallest_city": 5000}, overrides={"sides.red.objectives": ["Reims"]})
    )


def test_a_moved_city_keeps_its_values_and_a_new_one_displaces_the_old():
    plain = cities_of(west())
    offshore = {"name": "Le Havre", "lat": 49.85, "lon": 0.1}
    cities = cities_of(west(cities=[offshore, {"name": "Fort", "at": "Reims"}]))
    assert cities["Le Havre"] == plain["Le Havre"]
    assert cities["Fort"].cell == plain["Reims"].cell and "Reims" not in cities


def test_a_count_stacks_on_its_island_before_it_crosses_the_water():
    units = [troops("r", "red", at="Reggio Calabria", count=6), troops("b", "blue", at="Tunis")]
    scenario = theatre(
        {"north": 41, "south": 36, "west": 9, "east": 18}, {"red": ["Italy"], "blue": ["France"]}, units
    )
    first, *rest = (unit.cell for unit in Game(scenario).units if unit.side == "red")
    assert all(find_path(scenario, first, cell) for cell in rest)


def test_a_point_on_the_rim_of_the_window_is_in_it():
    scenario = west(window=WEST | {"south": 46.8, "east": 10.8})
    assert scenario.cell_at(46.8, 10.8) == (scenario.board.rows - 1, scenario.board.columns - 1)
    assert load_scenario("world_1939").cell_at(-62.64, 0) == (399, 500)


def test_small_cities_can_be_left_out_and_a_country_taken_from_its_sovereign():
    assert cities_of(west(window=WEST | {"smallest_city": 1000})).keys() & {"Paris", "Reims"} == {"Paris"}
    rising = {"red": ["Germany"], "blue": ["France", "Bohemia and Moravia"]}
    cities = cities_of(west(window=WEST | {"east": 18}, nations=rising))
    assert (cities["Prague"].side, cities["Berlin"].side) == ("blue", "red")


def test_a_window_can_span_the_date_line():
    units = [troops("r", "red", lat=66, lon=175), troops("b", "blue", lat=65, lon=-162)]
    window = {"north": 72, "south": 60, "west": 170, "east": -155}
    scenario = theatre(window, {"red": ["Soviet Union"], "blue": ["United States"]}, units)
    assert scenario.cell_at(66, 179.9)[1] + 1 == scenario.cell_at(66, -179.9)[1]
    assert Game(scenario).unit("r").cell[1] < Game(scenario).unit("b").cell[1]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"units": [troops("x", "red", at="Colone")]}, "units.x.at: .*did you mean 'Cologne'"),
        ({"units": [troops("x", "red", at="Tokyo")]}, "units.x.at: Tokyo is outside"),
        ({"units": [troops("x", "red", lat=10, lon=10)]}, "units.x.lat: .*outside"),
        ({"units": [troops("x", "red", lat=50)]}, "units.x.lat: give both"),
        ({"units": [troops("x", "red", at="Paris")]}, "units.x.at: .*the land of France"),
        ({"units": [troops("x", "red", lat=46.8, lon=8)]}, "units.x.lat: .*land of its own"),
        ({"units": [troops("x", "red", at=[10**30, 3], count=2)]}, "units.x.at: .*off the map"),
        ({"overrides": {"sides.red.capital": "Rome"}}, "sides.red.capital: Rome is outside"),
        ({"overrides": {"cities.Pariss.points": 1}}, "did you mean 'Paris'"),
        ({"overrides": {"nations.Brazil.reluctance": 5}}, "nations.Brazil: no country in the window"),
        (
            {"units": [troops("x", "red", at="Cologne", count=2), troops("x-2", "red", at="Essen")]},
            "'x-2' is used",
        ),
        ({"units": [troops("x", "red", at="Cologne", count=20_000)]}, "limit of 20,000"),
        (
            {"nations": {"red": ["Germny"], "blue": ["France"]}},
            "sides.red.nations: .*'Germny'; it has .*Germany",
        ),
        ({"nations": {"red": ["France"], "blue": ["France"]}}, "already commands 'France'"),
        ({"window": WEST | {"north": 40}}, "map.world.north"),
        ({"window": WEST | {"north": 89}}, "map.world.north"),
        ({"window": WEST | {"nort": 50}}, "did you mean 'north'"),
        ({"cities": [{"name": "Atlantis"}]}, "cities.Atlantis: no city"),
        ({"overrides": {"map.terrain": ".."}}, "map.terrain: a window"),
    ],
)
def test_a_fault_in_a_theatre_is_named(changes, message):
    with pytest.raises(ScenarioError, match=message):
        west(**changes)


def test_a_drawn_map_has_no_coordinates_but_can_place_by_city():
    with pytest.raises(ValueError, match="no coordinates"):
        duel().cell_at(50, 10)
    assert Game(duel(overrides={"units.r.at": "Rose"})).unit("r").cell == (0, 0)
