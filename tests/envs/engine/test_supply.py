import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, only, play, red, start


def line(terrain, *units, output=100, rules=None, **setting):
    """A row of red land, with a city at its west end unless `output` is None."""
    setting.setdefault("owner", "0" * len(terrain))
    setting.setdefault("cities", [] if output is None else [city("Home", "red", (0, 0), supply=output)])
    return start(terrain, *units or [red("a", (0, 0))], rules={"supply": True} | (rules or {}), **setting)


def percents(game, columns):
    return [game.supply_at("red", (0, column)).percent for column in range(columns)]


def test_supply_falls_with_distance_to_nothing_at_its_range():
    assert percents(line("." * 12), 12) == pytest.approx([100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 0, 0])


def test_the_amount_is_that_percentage_of_the_output():
    assert line("....", output=60).supply_at("red", (0, 3)) == pytest.approx((70, 42))


def test_rough_ground_and_rivers_cost_more_supply():
    assert percents(line(".m.", rivers="..~"), 3) == pytest.approx([100, 70, 50])


def test_supply_falls_slowly_along_a_transport_line():
    assert percents(line(".m..", transport="===."), 4) == pytest.approx([100, 95, 90, 80])


@pytest.mark.parametrize("owner", ["0010", "00.0"])
def test_supply_flows_only_through_the_sides_own_land(owner):
    assert percents(line("....", owner=owner), 4) == pytest.approx([100, 90, 0, 0])


def test_a_side_gets_nothing_from_the_enemys_chain():
    assert line("..").supply_at("blue", (0, 1)) == (0, 0)


def test_joined_cities_pool_their_output():
    cities = [city("West", "red", (0, 0), supply=30), city("East", "red", (0, 4), supply=50)]
    assert line(".....", cities=cities).supply_at("red", (0, 1)) == pytest.approx((90, 72))


def test_a_unit_spends_its_stock_on_food_and_on_each_cell_entered():
    game = line("....", red("still", (0, 0)), red("moving", (0, 0), "armor"), output=None)
    play(game, Order("moving", "advance", (0, 3)))
    assert (game.unit("still").supply, game.unit("moving").supply) == (95, 89)


def test_a_unit_draws_less_in_a_turn_the_farther_out_it_is():
    game = line("." * 7, red("near", (0, 0), supply=5), red("far", (0, 6), supply=5), output=1000)
    play(game)
    assert (game.unit("near").supply, game.unit("far").supply) == (50, 20)


def test_what_is_lost_on_the_way_comes_out_of_the_output():
    game = line("......", red("a", (0, 5), supply=5), output=20)
    play(game)
    assert game.unit("a").supply == 10


def test_a_shortage_cuts_every_request_by_the_same_share():
    game = line(
        ".", red("a", (0, 0), supply=5), red("b", (0, 0), supply=5), red("c", (0, 0), supply=85), output=60
    )
    play(game)
    assert [game.unit(id).supply for id in "abc"] == [25, 25, 90]


def test_an_hq_supplies_units_near_it_out_of_its_own_stock():
    units = red("hq", (0, 0), "hq"), red("near", (0, 2), supply=5), red("far", (0, 4), supply=55)
    game = line(".....", *units, output=None)
    play(game)
    assert (game.unit("near").supply, game.unit("far").supply) == (25, 50)
    assert game.unit("hq").supply * 5 == pytest.approx(500 - 5 - 50, abs=0.02)


def test_an_hq_takes_its_supply_with_it():
    game = line("." * 8, red("hq", (0, 0), "hq"), output=None)
    play(game, Order("hq", "move_to_contact", (0, 6)), turns=3)
    assert percents(game, 8) == [0, 0, 0, 25, 50, 75, 100, 75]


def test_an_hq_refills_from_a_city():
    game = line(".", red("hq", (0, 0), "hq", supply=1), output=100)
    play(game)
    assert game.unit("hq").supply == 20


def test_an_empty_hq_supplies_nothing():
    game = line("..", red("hq", (0, 0), "hq", supply=0), red("a", (0, 1), supply=55), output=None)
    play(game)
    assert (game.unit("a").supply, game.supply_at("red", (0, 1))) == (50, (0, 0))


def test_a_cut_off_unit_is_unharmed_while_its_stock_lasts():
    game = line(".", red("a", (0, 0), supply=20), output=None)
    assert play(game, turns=3) == []
    assert (game.unit("a").strength, game.unit("a").morale) == (100, 100)


def test_a_starving_unit_loses_strength_and_morale_and_in_the_end_disbands():
    game = line(".", red("a", (0, 0), supply=0, strength=30), output=None)
    assert only(play(game), "out_of_supply", "a")
    assert (game.unit("a").strength, game.unit("a").morale) == (20, 90)
    assert [event.reason for event in only(play(game, turns=2), "disbanded")] == ["lack of supply"]


def test_cutting_a_line_takes_effect_in_the_same_turn():
    home = city("Home", "red", (0, 0), supply=100)
    units = red("a", (0, 2)), blue("b", (1, 1))
    game = start("... #.#", *units, cities=[home], owner="000 .1.", rules={"supply": True})
    play(game, Order("b", "advance", (0, 1)))
    assert (game.supply_at("red", (0, 2)).percent, game.unit("a").supply) == (0, 95)


def test_with_the_supply_rule_off_nothing_is_spent_and_nobody_starves():
    game = start(".....", red("a", (0, 0), "armor", supply=0), red("b", (0, 0), "armor"))
    play(game, Order("a", "advance", (0, 4)), Order("b", "advance", (0, 4)))
    assert (game.unit("a").cell, game.unit("a").strength, game.unit("b").supply) == ((0, 4), 100, 100)


def test_an_hq_that_disbands_at_the_end_of_a_turn_leaves_no_supply_behind():
    doomed = red("hq", (0, 0), "hq", morale=0, strength=30)
    no_recovery = dict.fromkeys(("morale_recovery", "rest_morale", "hq_morale"), 0)
    game = line("..", doomed, red("a", (0, 1)), output=None, rules=no_recovery | {"rout_risk": 1.0})
    assert game.supply_at("red", (0, 1)).percent > 0
    assert any(only(play(game), "disbanded", "hq") for _ in range(10))
    assert game.supply_at("red", (0, 1)) == (0, 0)
