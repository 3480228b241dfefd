import itertools
import threading

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from supplyline import Choice, ChoiceFeature, Game, Order, find_path, load_scenario, split_rows
from supplyline.game import paths
from tests.boards import theatre
from tests.graphs import grid_graph

WIDTHS = np.cos(np.radians(81.36 - 0.36 * (np.arange(400) + 0.5)))


@pytest.fixture(scope="module")
def world():
    return load_scenario("world_1939")


def km(world, first, second):
    return world.board.km_along(np.array([world.board.index(first), world.board.index(second)]))


def test_cells_have_the_sizes_of_an_equirectangular_map(world):
    equator = world.cell_at(0.1, -150)
    row, column = equator
    assert km(world, (0, 0), (1, 0)) == km(world, equator, (row + 1, column)) == 40
    assert find_path(world, equator, (row + 1, column + 1), "convoy").km == pytest.approx(56.57, abs=0.005)
    assert find_path(world, (0, 0), (0, 1), "convoy").km == pytest.approx(6, abs=0.15)
    assert find_path(world, (0, 0), (1, 1), "convoy").km == pytest.approx(40.45, abs=0.05)
    assert km(world, (0, 999), (0, 0)) == km(world, (0, 0), (0, 1))


def graph_for(world, unit_type):
    ground, rules = world.layers, world.spec.rules
    if unit_type == "convoy":
        return grid_graph(ground.water.astype(float), WIDTHS, wraps=True)
    costs = np.array([*(terrain.move_cost for terrain in world.spec.terrain.values()), 0, 0])[ground.terrain]
    costs = (costs + rules.river_cost * ground.rivers) * ground.land
    return grid_graph(costs, WIDTHS, wraps=True, by_line=(ground.transport, rules.transport_cost))


@pytest.mark.parametrize(
    ("unit_type", "starts", "across_the_date_line"),
    [
        ("infantry", [(38.7, -8.5), (66.5, 175), (40, -100), (-26, 28)], [(66.5, 175), (67, -177)]),
        ("convoy", [(33, 142), (50, -10), (78, 170)], [(33, 142), (21, -160)]),
    ],
)
def test_routes_cost_what_dijkstra_says(world, unit_type, starts, across_the_date_line):
    graph, board, rng = graph_for(world, unit_type), world.board, np.random.default_rng(0)
    crossing = [world.cell_at(*point) for point in across_the_date_line]
    for start in (world.cell_at(*point) for point in starts):
        best = dijkstra(graph, indices=board.index(start))
        goals = board.cells(rng.choice(np.flatnonzero(np.isfinite(best)), 12)) + crossing[1:] * (
            start == crossing[0]
        )
        for goal in goals:
            steps = list(map(board.index, find_path(world, start, goal, unit_type).cells))
            prices = graph[steps[:-1], steps[1:]]
            assert (prices > 0).all()
            assert prices.sum() == pytest.approx(best[board.index(goal)], rel=1e-3)
    columns = [column for _, column in find_path(world, *crossing, unit_type).cells]
    assert (999, 0) in itertools.pairwise(columns)


def test_an_unreachable_goal_is_refused_with_no_search(world):
    paris, new_york = world.cell_at(48.85, 2.35), world.cell_at(41, -75)
    assert find_path(world, paris, world.cell_at(52.5, 13.4)) is not None
    worlds, _ = paths._surveyed(world, 0, threading.get_ident())
    searches = worlds.cursors["search"][0]
    assert find_path(world, paris, new_york) is None
    assert worlds.cursors["search"][0] == searches > 0


def test_a_fleet_sails_and_sees_across_the_date_line():
    scenario = theatre(
        {"north": 20, "south": 15},
        {"red": ["Japan"], "blue": ["United States"]},
        [
            {"id": "a", "side": "red", "type": "task_force", "lat": 17.5, "lon": 179.9},
            {"id": "b", "side": "blue", "type": "convoy", "lat": 17.5, "lon": -179.2},
        ],
    )
    game = Game(scenario)
    view, row = game.view("red"), game.unit("a").cell[0]
    assert [contact.cell for contact in view.contacts] == [(row, 2)]
    offsets = split_rows(view.observation["units"])[1][0, :, ChoiceFeature.EAST]
    assert offsets[Choice.CONTACT] == pytest.approx(-0.3)  # three cells east, from a seat that is mirrored
    events = game.resolve({"red": [Order("a", "advance", (row, 2))]})
    assert [event.cell for event in events if event.kind == "moved" and event.unit == "a"][:2] == [
        (row, 0),
        (row, 1),
    ]
    assert game.unit("b").strength < 100
