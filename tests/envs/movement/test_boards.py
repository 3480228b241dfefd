"""The hex and territory boards, and what each rule refuses to play."""

import itertools

import numpy as np
import pytest
from hypothesis import given

from supplyline import Game, Order, ScenarioError, load_scenario, parallel_env
from supplyline.playback import picture
from supplyline.playback.sheet import SMALLEST_READABLE_CELL
from supplyline.replay.layout import spots
from supplyline.scenario.boards.graphs import neighbour_table
from tests.envs.always.crowds import BUNDLED, crowd, loaded
from tests.envs.always.wars import seeded, seeds
from tests.envs.movement.tables import TETRAHEDRON, document, grid, piece, pod, sea, ship, territories, told

BOARDS = {
    "timed": "square",
    "first_come": "square",
    "initiative": "square",
    "strength": "hex",
    "range_limit": "territories",
}
SCENARIOS = {"square": "provinces", "hex": "squadron", "territories": "territories"}


@pytest.mark.parametrize(
    ("rule", "board"), [(rule, board) for rule in BOARDS for board in SCENARIOS if board != BOARDS[rule]]
)
def test_a_rule_on_a_board_that_it_cannot_use_says_which_it_can(rule, board):
    with pytest.raises(
        ScenarioError, match=f"rules.movement: '{rule}' can use only map.board = '{BOARDS[rule]}'"
    ):
        load_scenario(SCENARIOS[board], {"rules.movement": rule})


def among(board, at="A", **rules):
    return document("range_limit", board, [piece("P", at), piece("z", "Z")], **rules)


def at_sea(*ships, board=None):
    return document("strength", board or sea(4, 6), [*ships, ship("z", (3, 5), "E")])


def ashore(rule, *units, **rules):
    return document(rule, grid("....~"), [*units, piece("z", (0, 3))], **rules)


def with_entry(**entry):
    return {"board": "territories", "territories": [*territories("AB")["territories"], entry]}


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (among(territories("AB"), at="a"), "units.P.at: unknown territory 'a'; did you mean 'A'"),
        (among(territories("AB"), at=(0, 0)), "units.P.at: on this board it must be a territory's name"),
        (among(territories("AB"), at="Z"), "its enemy 'P' is already at 'Z'"),
        (among(territories("AB AA")), "map.territories.A.borders: a territory cannot border itself"),
        (
            among(territories("AB AC AD AE AF AG AH AI JA")),
            "A.borders: 9 borders is more than the limit of 8",
        ),
        (among(with_entry(name="C", borders=["b"])), "C.borders: unknown territory 'b'"),
        (among(with_entry(name="C", side="rde")), "C.side: unknown side 'rde'"),
        (among(with_entry(name="C", leave_costs=1)), "C.leave_costs: unknown key; did you mean 'leave_cost'"),
        (among(with_entry(name="A")), "'A' is used 2 times"),
        (among({"board": "territories"}), "map.territories: needs from 1"),
        (among(territories("AB") | {"terrain": ".."}), "map.terrain: this key cannot be used"),
        (among(territories("AB"), range_limit="far"), "rules.range_limit: should be a valid integer"),
        (at_sea(ship("A", (0, 0), "E")), "units.A.facing: .* stern at .0, -1., which is not a sea hex"),
        (at_sea(ship("A", (3, 3), "W")), "units.z.facing: .* which 'A' already fills"),
        (at_sea(ship("A", (1, 1), "N")), "units.A.facing: 'N' is not known"),
        (at_sea(piece("A", (1, 1))), "units.A.type: the 'strength' movement rule is for surface ships only"),
        (at_sea(ship("A", (1, 1), "E"), board={"board": "hex", "generator": "mirrored"}), "map.generator"),
        (ashore("first_come", piece("A", (0, 4), "convoy")), "is for land units only, not 'convoy'"),
        (ashore("initiative", piece("A", (0, 0), "air_fleet")), "is for land units only"),
        (ashore("initiative", piece("A", (0, 0)), home_front=True), "rules.home_front: only the 'timed'"),
        (ashore("initiative", *(pod(id, (0, 0), TETRAHEDRON) for id in "AB")), "over the stack limit"),
        (ashore("initiative", pod("A", (0, 0), [(50, 0)])), r"units.A.shapes\[0\].size"),
        (ashore("first_come", *(piece(id, (0, 0)) for id in "ABCDEFGHIJ")), r"over rules.army_limit \(9\)"),
    ],
)
def test_faults_are_named(faulty, message):
    with pytest.raises(ScenarioError, match=message):
        loaded(faulty)


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("provinces", Order("red-south", "strategic_move", (5, 0))),
        ("pods", Order("red-scout", "defensive_reserve")),
        ("territories", Order("red-armor", "patrol")),
        ("pocket", Order("red-hq", "sail", steps="F")),
    ],
)
def test_a_mission_of_another_rule_is_rejected(name, order):
    [(_, reason)] = told(Game(name).resolve({"red": [order]}), "order_rejected")
    assert "movement rule does not have that mission" in reason


@seeded(60)
@given(seeds)
def test_any_graph_within_the_limit_fits_the_neighbour_table(seed):
    rng, degrees, edges = np.random.default_rng(seed), np.zeros(14, int), []
    for pair in rng.permutation(list(itertools.combinations(range(14), 2)))[: rng.integers(92)]:
        if degrees[pair].max() < 8:
            degrees[pair] += 1
            edges.append(tuple(pair.tolist()))
    table = neighbour_table(14, edges)
    links = [(node, direction, table[node, direction]) for node, direction in np.argwhere(table >= 0)]
    assert sorted((node, other) for node, _, other in links if node < other) == sorted(edges)
    assert all(table[other, 7 - direction] == node for node, direction, other in links)


def test_territories_can_be_overridden_by_name():
    changes = {"map.territories.Brook.leave_cost": 4, "units.red-armor.at": "Brook"}
    game = Game(load_scenario(load_scenario("territories"), changes))
    game.resolve({"red": [Order("red-armor", "advance", "Heath")]})
    assert game.unit("red-armor").cell == "Brook" and game.state_hash() != Game("territories").state_hash()


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_each_scenario_renders(name, mode):
    env = parallel_env(name, render_mode=mode)
    observations, _ = env.reset(0)
    before = env.render()
    env.step(
        {side: seen["legal"][:, :12].cumsum(axis=1).argmax(axis=1) for side, seen in observations.items()}
    )
    header = 40 if mode == "rgb_array" else before.index("\n") + 4
    assert not np.array_equal(before[header:], env.render()[header:])


def test_territories_with_no_places_are_laid_out_for_the_picture():
    game = Game(loaded(crowd("range_limit", 0)))
    places = list(spots(game.scenario.board).values())
    assert min(np.hypot(*np.subtract(*pair)) for pair in itertools.combinations(places, 2)) > 2
    assert picture.draw(game).width >= max(column for _, column in places) * SMALLEST_READABLE_CELL
