from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import THREE_SIDES, blue, green, only, play, red, start

PACT = [{"name": "red", "alliance": "pact"}, "blue", {"name": "green", "alliance": "pact"}]


def test_allies_share_a_cell_and_do_not_fight():
    game = start("..", red("a", (0, 0)), green("g", (0, 1)), sides=PACT)
    assert not only(play(game, Order("a", "advance", (0, 1))), "combat")
    assert game.unit("a").cell == game.unit("g").cell


def test_sides_with_no_alliance_are_all_enemies():
    game = start("..", red("a", (0, 0)), green("g", (0, 1)), sides=THREE_SIDES)
    assert {event.unit for event in only(play(game, Order("a", "advance", (0, 1))), "combat")} == {"a", "g"}


def test_allies_count_toward_one_stack_limit():
    game = start("..", red("a", (0, 0)), green("g", (0, 1)), sides=PACT, rules={"stack_limit": 1})
    play(game, Order("a", "advance", (0, 1)))
    assert game.unit("a").cell == (0, 0)


def test_an_allys_land_stays_the_allys():
    game = start("....", red("a", (0, 0), "armor"), green("g", (0, 3)), sides=PACT, owner="0212")
    play(game, Order("a", "advance", (0, 2)))
    assert [game.owner((0, 1)), game.owner((0, 2))] == ["green", "red"]


def test_an_allys_city_supplies_through_an_allys_land():
    units = red("a", (0, 2), supply=5), green("g", (0, 0))
    cities = [city("Depot", "green", (0, 0), supply=500)]
    game = start("...", *units, sides=PACT, cities=cities, owner="220", rules={"supply": True})
    play(game)
    assert game.unit("a").supply == 40


def test_allies_share_what_they_see():
    view = start("." * 9, red("a", (0, 0)), green("g", (0, 6)), blue("b", (0, 8)), sides=PACT).view("red")
    assert [[unit.id for unit in group] for group in (view.units, view.allies, view.contacts)] == [
        ["a"],
        ["g"],
        ["b"],
    ]


def test_a_side_cannot_order_its_allys_units():
    game = start("..", red("a", (0, 0)), green("g", (0, 1)), sides=PACT)
    assert [event.kind for event in game.resolve({"red": [Order("g", "entrench")]})] == ["order_rejected"]


def test_allies_add_their_points_and_win_under_one_name():
    units = red("a", (0, 0)), green("g", (0, 2)), blue("b", (0, 6))
    game = start("." * 7, *units, sides=PACT, owner="0022111", turns=1)
    play(game)
    assert (game.scores, game.winner) == ({"red": 2, "blue": 3, "green": 2}, "pact")


def test_an_alliance_fights_on_while_any_member_has_a_unit():
    game = start("....", green("g", (0, 0)), red("a", (0, 2), strength=1), blue("b", (0, 3)), sides=PACT)
    play(game, Order("b", "advance", (0, 2)))
    assert (game.unit("a").alive, game.done) == (False, False)
