"""Zones of control and the state of cities, as views and learners are shown them."""

import numpy as np
import pytest

from supplyline import BatchEnv, Choice, FrontFeature, Game, Order, parallel_env
from tests.boards import city
from tests.envs.engine.drill import blue, board, red
from tests.setups import legal_choices

FIELD = "....... " * 5
CELLS = [(row, column) for row in range(5) for column in range(7)]


def zone_of(knower, *side):
    return {cell for cell in CELLS if knower.in_enemy_zone(*side, cell)}


def front_env(scenario, seed=0):
    env = parallel_env(scenario, map_planes=True, front=True)
    return env, env.reset(seed)[0]


def test_the_keys_are_there_only_when_asked_for():
    usual = {"units", "side", "alive", "legal"}
    assert set(BatchEnv("pocket", 2).reset(0)) == usual
    assert set(BatchEnv("pocket", 2, front=True).reset(0)) == usual | {"front"}
    assert set(front_env("pocket")[1]["red"]) == usual | {"map", "front", "front_map"}


def test_a_zone_stops_at_cities_and_units():
    game = Game(board(FIELD, red("r", (2, 2)), blue("b", (2, 3)), cities=[city("Town", None, (1, 3))]))
    around = {(1, 2), (1, 4), (2, 4), (3, 2), (3, 3), (3, 4)}
    assert zone_of(game, "red") == zone_of(game.view("red")) == around


@pytest.mark.parametrize(
    ("enemy", "rules"),
    [
        ({"strength": 20}, {}),
        ({"type": "hq"}, {}),
        ({"supply": 0}, {"supply": True}),
        ({}, {"zone_range": 0}),
    ],
)
def test_only_fit_troops_have_a_zone(enemy, rules):
    game = Game(board(FIELD, red("r", (2, 2)), blue("b", (2, 3), **enemy), rules=rules))
    assert zone_of(game, "red") == zone_of(game.view("red")) == set()


def test_an_unseen_enemy_is_felt_only_on_our_own_land():
    env, observations = front_env(board(FIELD, red("r", (2, 0)), blue("b", (2, 5)), owner="0000011 " * 5))
    view, felt = env.game.view("red"), {(1, 4), (2, 4), (3, 4)}
    assert view.contacts == () and len(zone_of(env.game, "red")) == 8
    assert zone_of(view) == felt
    assert observations["red"]["front_map"][FrontFeature.ZONE].sum() == len(felt)


def test_a_contact_that_is_out_of_sight_has_no_zone():
    game = Game(board(FIELD, red("r", (2, 2)), blue("b", (2, 4))))
    assert zone_of(game.view("red"))
    game.resolve({"red": [Order("r", "advance", target=(2, 1))]})
    assert [contact.age for contact in game.view("red").contacts] == [1]
    assert zone_of(game.view("red")) == set()


@pytest.mark.parametrize("enemy", [{}, {"strength": 20}])
def test_the_toll_is_shown_on_just_the_marches_that_the_engine_charges(enemy):
    def first_step(march, cost):
        units = red("r", (2, 2), "armor"), blue("b", (2, 3), **enemy)
        env, observations = front_env(board(FIELD, *units, rules={"zone_cost": cost}))
        env.step({"red": np.array([march])})
        times = [event.time for event in env.game.events if (event.kind, event.unit) == ("moved", "r")]
        return observations["red"]["front"][0, march, FrontFeature.TOLL], times[:1]

    tolls = 0
    for march in range(Choice.MARCH, Choice.OBJECTIVE):
        (shown, when), (shown_if_free, when_free) = first_step(march, 2.0), first_step(march, 0.0)
        assert (shown, shown_if_free) == (when != when_free, 0)
        tolls += shown
    assert tolls == (0 if enemy else 4)


def test_a_captured_prize_is_repaired_and_secured_and_only_its_holder_knows_how_far():
    cities = [city("Rose", "red", (2, 0)), city("Bay", "blue", (2, 3)), city("Far", "blue", (0, 6))]
    field = board(FIELD, red("r", (2, 2)), blue("b", (4, 6)), cities=cities, owner="0001111 " * 5)
    overrides = {"rules.supply": True, "rules.hold_turns": 4, "sides.red.objectives": ["Bay"]}
    env = parallel_env(field, overrides, front=True)
    env.reset(0)
    env.step({"red": [Order("r", "advance", target=(2, 3))]})
    observations = env.step({})[0]
    rose, bay, _ = env.game.view("red").cities
    assert (rose.centre, rose.linked, rose.repair, rose.held) == (True, True, 100, None)
    assert bay == env.game.cities[1] and (bay.centre, bay.linked, bay.held) == (False, True, 2)
    assert 0 < bay.repair < 100
    assert env.game.view("blue").cities[1][-4:] == (None,) * 4
    here = observations["red"]["front"][0, Choice.ENTRENCH, FrontFeature.CENTRE : FrontFeature.TOLL]
    assert here == pytest.approx([0, 1, bay.repair / 100, 0.5])
    assert observations["blue"]["legal"][0, Choice.OBJECTIVE]
    assert not observations["blue"]["front"][0, Choice.OBJECTIVE].any()


def test_land_that_no_supply_gets_to_is_cut_off():
    cities = [city("Rose", "red", (0, 0))]
    units = red("near", (2, 0)), red("far", (2, 6)), blue("b", (0, 3))
    _, observations = front_env(
        board(FIELD, *units, cities=cities, owner="0011100 " * 5, rules={"supply": True})
    )
    assert sorted(observations["red"]["front"][:, Choice.ENTRENCH, FrontFeature.CUT_OFF]) == [0, 1]
    assert observations["red"]["front_map"][FrontFeature.CUT_OFF].sum() == 10


def test_both_seats_of_a_mirrored_battle_are_shown_the_same():
    units = red("r1", (1, 3)), red("r2", (3, 1)), blue("b1", (1, 4)), blue("b2", (3, 6))
    cities = [city("Rose", "red", (0, 0)), city("Bay", "blue", (0, 7))]
    field = board("........ " * 6, *units, cities=cities, owner="00001111 " * 6, rules={"supply": True})
    _, observations = front_env(field)
    for key in ("front", "front_map"):
        assert np.array_equal(observations["red"][key], observations["blue"][key])
    assert observations["red"]["front"][..., FrontFeature.TOLL].any()


def test_a_batch_shows_each_side_the_zones_of_its_view_and_nothing_on_a_masked_choice():
    batch, rng = BatchEnv("skirmish", 3, map_planes=True, front=True), np.random.default_rng(0)
    observations = batch.reset(0)
    for _ in range(8):
        observations = batch.step(legal_choices(observations["legal"], rng))[0]
    counts = observations["front_map"][:, :, FrontFeature.ZONE].sum(axis=(-1, -2))
    for game, side in np.ndindex(counts.shape):
        view = batch.view(game, batch.sides[side])
        assert counts[game, side] == sum(map(view.in_enemy_zone, np.ndindex(view.map.terrain.shape)))
    assert counts.any() and not observations["front"][observations["legal"] == 0].any()
