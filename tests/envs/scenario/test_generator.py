import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from supplyline import Game, ScenarioError, find_path, load_scenario

SKIRMISH = load_scenario("skirmish")
OTHER = {"red": "blue", "blue": "red", None: None}


def resized(rows, columns, **more):
    """Small enough armies for any size of map, unless `more` replaces them."""
    pieces = {"cities": cities(2, 2), "units": armies(4)}
    return load_scenario(SKIRMISH, {"map.rows": rows, "map.columns": columns} | pieces | more)


def cities(each, neutral):
    owned = [{"name": f"{side}{n}", "side": side} for side in ("red", "blue") for n in range(each)]
    return owned + [{"name": f"free{n}"} for n in range(neutral)]


def armies(each):
    return [{"id": f"{side}{n}", "side": side, "type": "hq"} for side in ("red", "blue") for n in range(each)]


def assert_fair(scenario, seed):
    game, board = Game(scenario, seed), scenario.board

    def twin(cell):
        return board.rows - 1 - cell[0], board.columns - 1 - cell[1]

    for layer in (game.map.terrain, game.map.rivers, game.map.transport):
        assert np.array_equal(layer, layer[::-1, ::-1])
    assert all(game.owner(twin(c)) == OTHER[game.owner(c)] for c in np.ndindex(board.rows, board.columns))
    towns = {(c.cell, c.side, c.supply, c.points) for c in game.cities}
    assert towns == {(twin(c.cell), OTHER[c.side], c.supply, c.points) for c in game.cities}
    units = {(u.cell, u.side, u.type, u.slot) for u in game.units}
    assert units == {(twin(u.cell), OTHER[u.side], u.type, u.slot) for u in game.units}
    for pieces in (game.cities, game.units):
        assert len({piece.cell for piece in pieces}) == len(pieces)
    for piece in (*game.cities[1:], *game.units):
        assert find_path(scenario, piece.cell, game.cities[0].cell, seed=seed) is not None


def test_skirmish_is_symmetrical_and_connected():
    for seed in [*range(100), 2**63 - 1]:
        assert_fair(SKIRMISH, seed)


@pytest.mark.parametrize("size", [(12, 12), (13, 13), (12, 31), (31, 12), (17, 14), (41, 41)])
def test_so_are_other_sizes(size):
    scenario = resized(*size)
    assert Game(scenario).map.terrain.shape == size
    for seed in range(10):
        assert_fair(scenario, seed)


def test_each_seed_has_its_own_map():
    games = [Game(SKIRMISH, seed) for seed in range(50)]
    assert len({game.map.terrain.tobytes() for game in games}) == len(games)
    assert len({tuple(city.cell for city in game.cities) for game in games}) == len(games)
    assert {game.owner((0, 0)) for game in games} == {"red", "blue"}
    assert Game(SKIRMISH, 7).state_hash() == games[7].state_hash()


def test_every_map_has_rivers_and_cities_on_transport_lines():
    for seed in range(50):
        game = Game(SKIRMISH, seed)
        assert game.map.rivers.any()
        assert len(game.cities) >= 5
        assert all(game.map.transport[city.cell] for city in game.cities)


def test_the_fullest_maps_are_finished():
    # In a process of its own, because nothing can interrupt a compiled loop.
    script = """
from supplyline import Game
from tests.envs.scenario.test_generator import armies, cities, resized

for rows, columns in [(12, columns) for columns in range(12, 24)] + [(60, 13), (13, 60), (50, 50)]:
    room = rows * columns // 16
    for towns in (cities(room // 2, 0), cities(1, room // 2 * 2 - 2)):
        scenario = resized(rows, columns, cities=towns, units=armies(room))
        for seed in range(3):
            game = Game(scenario, seed)
            assert len({city.cell for city in game.cities}) == len(towns)
            assert len({unit.cell for unit in game.units}) == 2 * room
"""
    root = Path(__file__).parents[3]
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=root, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"map.rows": 11}, "map.rows: .*from 12"),
        ({"units": armies(10)}, "room for 9 units, not 10"),
        ({"cities": cities(5, 0)}, "room for 9 cities, not 10"),
        ({"cities": cities(1, 1)}, "an even number with no side"),
        ({"cities": cities(0, 2)}, "at least one"),
        ({"units.red0.at": [1, 1]}, "units.red0.at: .*the generator places everything"),
        ({"cities.red0.port": True}, "no coast"),
        ({"map.terrain": "..."}, "cannot also be drawn"),
    ],
)
def test_what_cannot_be_generated_is_refused(changes, message):
    with pytest.raises(ScenarioError, match=message):
        resized(12, 12, **changes)
