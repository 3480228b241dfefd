import numpy as np
from hypothesis import given

from supplyline import Game, Order
from tests.envs.always.wars import facts, random_turns, scenarios, seeded, seeds
from tests.envs.engine.drill import blue, play, red, start


def views_along(scenario, seed):
    game = Game(scenario, seed)
    for answers in random_turns(game, seed):
        yield game.view("red")
        game.resolve(answers)


@seeded(30)
@given(scenarios, seeds)
def test_a_guessed_game_shows_the_side_the_same_units_contacts_cities_and_land(scenario, seed):
    for view in views_along(scenario, seed):
        told, retold = facts(view), facts(Game.from_view(view, seed).view("red"))
        for name in ("turn", "units", "allies", "cities", "owner", "sees"):
            assert retold[name] == told[name], name
        # An old contact is left out if there is nowhere that it could still be.
        assert {contact for contact in view.contacts if contact.age == 0} <= set(retold["contacts"])
        assert set(retold["contacts"]) <= set(view.contacts)
        if retold["contacts"] == view.contacts:
            np.testing.assert_equal(retold["observation"]["legal"], told["observation"]["legal"])


@seeded(30)
@given(scenarios, seeds)
def test_a_guessed_game_shows_the_side_the_same_supply(scenario, seed):
    for view in views_along(scenario, seed):
        retold = facts(Game.from_view(view, seed).view("red"))
        np.testing.assert_allclose(retold["supply_at"], facts(view)["supply_at"], atol=0.1)


@seeded(15)
@given(scenarios, seeds)
def test_a_guessed_game_can_be_played_to_the_same_last_turn(scenario, seed):
    *_, view = views_along(scenario, seed)
    guess = Game.from_view(view, seed)
    for answers in random_turns(guess, seed, turns=2):
        guess.resolve(answers)
    assert view.turn < guess.turn <= view.turns == guess.scenario.turns


def test_the_seed_picks_where_unseen_enemies_are_and_none_is_in_sight():
    view = Game("skirmish", seed=1).view("red")
    first, again, other = (Game.from_view(view, seed) for seed in (1, 1, 2))
    assert first.state_hash() == again.state_hash()
    assert first.units != other.units
    unseen = [unit for unit in first.units if unit.side == "blue" and unit.id.startswith("unseen")]
    assert unseen
    assert not any(view.sees(unit.cell) or view.owner(unit.cell) == "red" for unit in unseen)


def test_an_enemy_in_sight_keeps_its_place_and_what_shows_of_its_condition():
    game = start(
        "....", red("a", (0, 0)), blue("b", (0, 2), "armor", strength=40, supply=30, entrenchment=20)
    )
    enemy = Game.from_view(game.view("red")).unit("b")
    assert (enemy.type, enemy.cell) == ("armor", (0, 2))
    assert (enemy.strength, enemy.supply, enemy.entrenchment) == (40, 30, 20)


def test_a_stack_that_has_dropped_out_of_sight_is_guessed_to_be_where_it_was():
    game = start("....", red("a", (0, 1)), blue("b", (0, 3)), blue("c", (0, 3)))
    play(game, Order("a", "advance", (0, 0)))
    guess = Game.from_view(game.view("red"))
    assert {unit.id: unit.cell for unit in guess.units} == {"a": (0, 0), "b": (0, 3), "c": (0, 3)}


def test_an_enemys_orders_are_not_carried_over():
    game = start("..m.", red("a", (0, 1)), blue("b", (0, 3)))
    play(game, Order("b", "advance", (0, 2)))
    assert game.unit("b").missions
    assert not Game.from_view(game.view("red")).unit("b").missions


def test_own_units_go_on_with_their_progress_routes_and_queues():
    game = start(".h. ... ...", red("a", (0, 0)), rules={"supply": True})
    detour = Order("a", "advance", path=[(1, 1), (2, 1), (2, 2), (1, 2)])
    play(game, Order("a", "advance", (0, 1)), detour, Order("a", "entrench"))
    guess = Game.from_view(game.view("red"))
    assert play(guess, turns=7) == play(game, turns=7) != []
    assert guess.unit("a") == game.unit("a")


def test_the_view_of_a_finished_game_gives_a_finished_game():
    game = start("..", red("a", (0, 0)), turns=1)
    play(game)
    assert Game.from_view(game.view("red")).done
