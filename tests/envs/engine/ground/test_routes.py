import itertools
import math

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from supplyline import Game, Order, find_path
from tests.boards import city
from tests.envs.engine.drill import RULES, TERRAIN, blue, board, play, red, start, trail

SIZE = 9
CELLS = list(itertools.product(range(SIZE), repeat=2))
COSTS = dict(zip(".fhmsd", (ground["move_cost"] for ground in TERRAIN.values()), strict=True))


def random_layers(rng):
    layers = {
        "terrain": rng.choice(list("....fhmsd#~"), (SIZE, SIZE)),
        "rivers": rng.choice(list("....~"), (SIZE, SIZE)),
        "transport": rng.choice(list("..="), (SIZE, SIZE)),
    }
    layers["terrain"][0, 0] = "."
    return layers


def step_costs(terrain, rivers, transport):
    """The movement rule written out afresh, as a matrix in which zero means no step."""
    costs = np.zeros((SIZE, SIZE, SIZE, SIZE))
    for here, there in itertools.product(CELLS, repeat=2):
        corners = here, there, (here[0], there[1]), (there[0], here[1])
        if 0 < math.dist(here, there) < 2 and all(terrain[cell] in COSTS for cell in corners):
            cost = COSTS[terrain[there]] + RULES["river_cost"] * (rivers[there] == "~")
            by_rail = transport[here] == transport[there] == "="
            costs[here + there] = math.dist(here, there) * (RULES["transport_cost"] if by_rail else cost)
    return costs


@pytest.mark.parametrize("goals_are_cities", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_a_route_is_as_fast_as_dijkstras(seed, goals_are_cities):
    rng = np.random.default_rng(seed)
    layers = random_layers(rng)
    land = [cell for cell in CELLS if layers["terrain"][cell] in COSTS]
    goals = [land[index] for index in rng.choice(len(land), 4, replace=False)]
    cities = [city(str(goal), None, goal) for goal in goals if goals_are_cities]
    drawn = {key: " ".join(map("".join, grid)) for key, grid in layers.items()}
    scenario = board(drawn.pop("terrain"), red("a", (0, 0)), cities=cities, **drawn)
    costs = step_costs(**layers)
    least = dijkstra(costs.reshape(len(CELLS), -1)).reshape(costs.shape)
    for origin, goal in itertools.product(land, goals):
        route = find_path(scenario, origin, goal)
        assert (route is None) == math.isinf(least[origin + goal])
        if route is not None:
            steps = [costs[here + there] for here, there in itertools.pairwise(route.cells)]
            assert (route.cells[0], route.cells[-1]) == (origin, goal)
            assert all(steps)
            assert sum(steps) == pytest.approx(least[origin + goal], rel=2e-3)


def test_a_route_is_measured_in_kilometres_whatever_the_ground():
    scenario = board("..m ..m", red("a", (0, 0)), overrides={"map.cell_km": 10})
    assert find_path(scenario, (0, 0), (1, 2)).km == pytest.approx(10 + 10 * math.sqrt(2))


@pytest.mark.parametrize(("origin", "goal"), [((0, 0), (0, 2)), ((0, 0), (0, 1)), ((0, 1), (0, 0))])
def test_no_route_crosses_or_touches_the_sea(origin, goal):
    assert find_path(board(".~.", red("a", (0, 0))), origin, goal) is None


def test_a_route_ignores_units():
    scenario = board("... ...", red("a", (0, 0)), blue("b", (0, 1)))
    assert find_path(scenario, (0, 0), (0, 2)).cells == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize("cities", [[], [city("Goal", None, (0, 4))]])
def test_a_unit_takes_the_fastest_route_and_not_the_shortest(cities):
    game = start(".mmm. .....", red("a", (0, 0), "armor"), cities=cities)
    events = play(game, Order("a", "advance", (0, 4)), turns=2)
    assert trail(events, "a") == [(1, 1), (1, 2), (1, 3), (0, 4)]


@pytest.mark.parametrize("cities", [[], [city("Goal", None, (0, 599))]])
def test_a_route_may_be_longer_than_the_256_cells_planned_at_once(cities):
    fast = {"unit_types.infantry.speed": 64}
    scenario = board("." * 600, red("a", (0, 0)), cities=cities, rules={"ticks": 64}, overrides=fast)
    whole_way = [(0, column) for column in range(600)]
    assert find_path(scenario, (0, 0), (0, 599)).cells == whole_way
    assert trail(play(Game(scenario), Order("a", "advance", (0, 599)), turns=10), "a") == whole_way[1:]


DETOUR = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]


def test_a_path_is_followed_exactly():
    game = start("... ... ...", red("a", (0, 0), "armor"))
    assert trail(play(game, Order("a", "advance", path=DETOUR), turns=2), "a") == DETOUR


def test_a_target_order_replaces_a_detour_to_the_same_cell():
    game = start("... ... ...", red("a", (0, 0)))
    play(game, Order("a", "advance", path=DETOUR))
    assert len(trail(play(game, Order("a", "advance", DETOUR[-1]), turns=5), "a")) == 2
