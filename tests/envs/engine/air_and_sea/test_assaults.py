"""Landings, drops, their preparation, and coastal defences."""

import pytest
from pytest import approx

from supplyline import Order
from tests.boards import port
from tests.envs.engine.drill import blue, lost, missions, only, play, reasons, red, start

BEACH = (0, 3)
KINDS = [("prepare_amphibious", "amphibious_assault"), ("prepare_airborne", "airborne_assault")]
LANDING, DROP = (Order("a", assault, BEACH) for _, assault in KINDS)
NO_REST = {"rest_strength": 0.0}


def shore(*units, terrain=".~~...", attack=10, **rules):
    invaders = red("a", (0, 0), "airborne", attack={"land": attack}), red("convoy", (0, 1), "convoy")
    cities = [port("Home", "red", (0, 0))]
    return start(terrain, *invaders, *units, cities=cities, owner="0..111", rules=NO_REST | rules)


@pytest.mark.parametrize(("order", "means"), [(LANDING, "by sea"), (DROP, "by air")])
def test_an_unopposed_assault_takes_the_cell(order, means):
    game = shore()
    assert reasons(play(game, order), "moved", "a") == [means]
    assert (game.unit("a").cell, game.owner(BEACH), missions(game, "a")) == (BEACH, "red", [])


@pytest.mark.parametrize("order", [LANDING, DROP])
def test_a_hopeless_assault_is_repulsed_with_double_losses_and_drops_the_queue(order):
    game = shore(blue("b", BEACH, defence={"land": 10_000}))
    play(game, order, Order("a", "entrench"))
    assert only(game.view("blue").events, "repulsed", "a")
    assert (game.unit("a").cell, lost(game, "a"), missions(game, "a")) == ((0, 0), 20, [])


@pytest.mark.parametrize(("terrain", "kind"), [(".~~...", "dislodged"), (".~~.#.", "disbanded")])
def test_a_stormed_garrison_falls_back_or_surrenders(terrain, kind):
    game = shore(blue("b", BEACH), blue("far", (0, 5)), terrain=terrain, attack=10_000)
    assert only(play(game, LANDING), kind, "b")
    assert game.unit("a").cell == BEACH


def garrisons_loss(game, *orders):
    """It is `assault_loss` times the assault's chance, and so shows that without a draw."""
    play(game, *orders)
    return lost(game, "b")


@pytest.mark.parametrize(("prepare", "assault"), KINDS)
def test_only_the_right_preparation_raises_the_chance(prepare, assault):
    for preparation, _ in KINDS:
        game = shore(blue("b", BEACH))
        play(game, Order("a", preparation))
        assert game.unit("a").preparation == 50
        play(game)
        assert garrisons_loss(game, Order("a", assault, BEACH)) == approx(5 if preparation == prepare else 2)
        assert game.unit("a").preparation == 0


def test_a_queued_assault_starts_when_the_preparation_is_complete():
    game = shore()
    events = play(game, Order("a", "prepare_airborne"), DROP, turns=3)
    assert [event.time for event in only(events, "moved")] == [2]


def test_those_who_assault_together_add_their_strength():
    game = shore(red("second", (0, 0), "airborne"), blue("b", BEACH))
    assert garrisons_loss(game, DROP, Order("second", "airborne_assault", BEACH)) == approx(5)


def test_interceptors_weaken_a_drop():
    game = shore(blue("b", BEACH), blue("fighter", (0, 5), "air_fleet"))
    assert 0 < garrisons_loss(game, DROP, Order("fighter", "intercept", cells=[BEACH])) < 1


@pytest.mark.parametrize(("order", "loss"), [(LANDING, 2), (DROP, 5)])
def test_coastal_defences_resist_a_landing_and_not_a_drop(order, loss):
    game = shore(blue("b", BEACH), attack=20)
    play(game, Order("b", "build_coastal_defenses"), turns=2)
    assert (game.coastal_defenses(BEACH), missions(game, "b")) == (100, [])
    assert garrisons_loss(game, order) == approx(loss)


def test_coastal_defences_cover_own_coast_nearby_are_secret_and_are_lost_with_the_cell():
    units = red("a", (0, 1)), blue("b", (2, 2), "armor")
    game = start("~.. ~.. ~..", *units, owner=".00 .00 .11")
    play(game, Order("a", "build_coastal_defenses"))
    assert [game.coastal_defenses(cell) for cell in ((0, 1), (1, 1), (0, 2), (2, 1))] == [50, 50, 0, 0]
    assert [game.view(side).coastal_defenses((1, 1)) for side in ("red", "blue")] == [50, 0]
    play(game, Order("b", "advance", (1, 1)))
    assert game.coastal_defenses((1, 1)) == 0


def test_a_unit_under_attack_gets_no_work_done():
    game = start("~..", red("a", (0, 1)), blue("b", (0, 2)))
    play(game, Order("a", "build_coastal_defenses"), Order("b", "advance", (0, 1)))
    assert game.coastal_defenses((0, 1)) == 0
