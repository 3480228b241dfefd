import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, only, play, red, start, trail


def contacts(game):
    return [(contact.id, contact.cell, contact.age) for contact in game.view("red").contacts]


@pytest.mark.parametrize(("at", "seen"), [((0, 2), True), ((2, 2), True), ((0, 3), False)])
def test_a_unit_sees_as_far_as_its_sight(at, seen):
    game = start(".... .... ....", red("a", (0, 0)), blue("b", at))
    assert contacts(game) == ([("b", at, 0)] if seen else [])
    assert game.view("red").sees(at) == seen


def test_a_city_sees_its_neighbours():
    units = red("a", (0, 0)), blue("near", (0, 6)), blue("far", (0, 7))
    assert contacts(start("." * 8, *units, cities=[city("Post", "red", (0, 5))])) == [("near", (0, 6), 0)]


def test_without_fog_everything_is_seen():
    game = start("." * 9, red("a", (0, 0)), blue("b", (0, 8)), rules={"fog": False})
    play(game, Order("b", "advance", (0, 7)))
    assert contacts(game) == [("b", (0, 7), 0)]
    assert trail(game.view("red").events, "b") == [(0, 7)]


def test_a_contact_stays_where_it_was_last_seen_and_ages_until_forgotten():
    game = start("." * 9, red("a", (0, 0)), blue("b", (0, 2)))
    play(game, Order("b", "advance", (0, 8)), turns=3)
    assert contacts(game) == [("b", (0, 2), 3)]
    play(game)
    assert contacts(game) == []


def test_a_contact_that_disbands_in_sight_is_dropped():
    game = start("." * 9, red("a", (0, 0)), blue("b", (0, 1), strength=1), blue("c", (0, 8)))
    play(game, Order("a", "advance", (0, 1)))
    assert contacts(game) == []


def test_a_contact_that_disbands_out_of_sight_is_remembered():
    units = red("a", (0, 2)), blue("b", (0, 4), supply=0, strength=5), blue("c", (0, 8))
    game = start("." * 9, *units, rules={"supply": True})
    play(game, Order("a", "advance", (0, 0)))
    assert not game.unit("b").alive
    assert contacts(game) == [("b", (0, 4), 1)]


def test_land_and_cities_out_of_sight_keep_their_last_known_owner():
    game = start("." * 9, red("a", (0, 0)), blue("b", (0, 8)), cities=[city("Free", None, (0, 7))])
    play(game, Order("b", "advance", (0, 7)))
    view = game.view("red")
    assert (game.owner((0, 7)), view.owner((0, 7)), view.cities[0].side) == ("blue", None, None)


def test_losing_land_out_of_sight_is_felt_but_shows_no_unit():
    game = start("." * 9, red("a", (0, 0)), blue("b", (0, 8)), owner="000000001")
    play(game, Order("b", "advance", (0, 7)))
    view = game.view("red")
    assert (view.owner((0, 7)), view.contacts, view.events) == ("blue", (), ())


def test_a_view_has_only_the_enemy_moves_in_sight_and_not_their_missions():
    game = start("." * 9, red("a", (0, 0)), blue("b", (0, 5), "armor"))
    events = play(game, Order("b", "drive", (0, 1)))
    assert trail(events, "b") == [(0, 4), (0, 3), (0, 2), (0, 1)]
    seen = [(event.kind, event.cell, event.mission) for event in game.view("red").events]
    assert seen == [("moved", (0, 2), None), ("moved", (0, 1), None)]


def test_a_view_has_all_of_its_own_sides_events():
    game = start("." * 9, red("a", (0, 0), "armor"), blue("b", (0, 4)))
    events = play(game, Order("a", "advance", (0, 8)), Order("a", "fly"))
    own = [event for event in events if event.side == "red"]
    assert {event.kind for event in own} == {"order_rejected", "moved", "blocked", "combat"}
    assert [event for event in game.view("red").events if event.side == "red"] == own


def test_an_enemys_rejections_and_hunger_stay_private_even_in_sight():
    game = start("..", red("a", (0, 0)), blue("b", (0, 1), supply=0), rules={"supply": True})
    events = play(game, Order("b", "drive", (0, 0)))
    assert [event.kind for event in events] == ["order_rejected", "out_of_supply"]
    assert game.view("red").events == ()


def test_a_defender_sees_who_attacks_it():
    game = start("...", red("a", (0, 1)), blue("b", (0, 2)))
    play(game, Order("b", "advance", (0, 1)))
    assert {event.unit for event in only(game.view("red").events, "combat")} == {"a", "b"}
