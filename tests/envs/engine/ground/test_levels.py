"""Combat levels, a unit's own values, and formations of army size."""

import pytest
from pytest import approx

from supplyline import Order
from tests.envs.engine.drill import blue, lost, only, play, red, start

STEADY = {"morale_per_loss": 0.0, "experience_gain": 0.0, "loss_rate": 2.0, "trapped_losses": 1.0}


def duel(terrain, attacker, *defenders):
    game = start(terrain, attacker, *defenders, rules=STEADY | {"fog": False})
    return game, play(game, Order("a", "advance", (0, 1)))


@pytest.mark.parametrize(
    ("terrain", "attacker", "defender", "fights"),
    [
        (".~", "infantry", "task_force", False),
        ("~.", "task_force", "infantry", True),
        ("~.", "submarine", "infantry", False),
        ("~~", "submarine", "convoy", True),
        ("~~", "submarine", "submarine", False),
        ("~~", "task_force", "submarine", True),
        ("..", "infantry", "air_fleet", True),
    ],
)
def test_a_unit_fights_only_what_it_has_a_weapon_for(terrain, attacker, defender, fights):
    game, events = duel(terrain, red("a", (0, 0), attacker), blue("b", (0, 1), defender))
    assert bool(only(events, "combat")) == (lost(game, "b") > 0) == fights


@pytest.mark.parametrize(
    ("attack", "defence", "odds"),
    [
        ({"land": 20}, {}, 2),
        ({"sea": 20}, {}, 1),
        ({}, {"sea": 5}, 2),
        ({}, {"land": 5}, 1),
    ],
)
def test_attack_goes_by_the_targets_level_and_defence_by_the_attackers(attack, defence, odds):
    game, _ = duel("~.", red("a", (0, 0), "task_force", attack=attack), blue("b", (0, 1), defence=defence))
    assert lost(game, "b") == approx(2 * odds, rel=0.05)


def test_ships_sink_faster_than_corps_wear_down():
    game, _ = duel("~~", red("a", (0, 0), "task_force"), blue("b", (0, 1), "task_force"))
    assert lost(game, "a") == lost(game, "b") == approx(4, rel=0.05)


def test_surface_ships_screen_the_submarines_in_their_cell():
    stack = blue("b", (0, 1), "convoy"), blue("sub", (0, 1), "submarine")
    game, _ = duel("~~", red("a", (0, 0), "task_force"), *stack)
    assert lost(game, "sub") == 0 < lost(game, "b")


def test_an_army_fights_as_two_corps_unless_it_has_values_of_its_own():
    game, _ = duel("..", red("a", (0, 0), size="army"), blue("b", (0, 1)))
    assert lost(game, "b") == approx(4, rel=0.05)
    assert [(contact.id, contact.size) for contact in game.view("blue").contacts] == [("a", "army")]
    game, _ = duel("..", red("a", (0, 0), size="army", attack={"land": 10}), blue("b", (0, 1)))
    assert lost(game, "b") == approx(2, rel=0.05)


def test_an_army_carries_and_eats_in_proportion():
    game = start("..", red("army", (0, 0), size="army"), red("corps", (0, 1)), rules={"supply": True})
    play(game, turns=2)
    assert game.unit("army").supply == game.unit("corps").supply == 90
