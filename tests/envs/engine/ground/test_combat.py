import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, only, play, red, start

# Losses change nothing but strength, and that slowly, so a turn's losses stay close to the opening odds.
STEADY = {"loss_rate": 4.0, "morale_per_loss": 0, "experience_gain": 0, "entrenchment_per_loss": 0}


def lost(before, after, id):
    return before.unit(id).strength - after.unit(id).strength


def duel(attacker=None, defender=None, terrain="....", mission="advance", rules=None, **setting):
    """What the attacker and the defender lose in a turn."""
    units = red("a", (0, 1), **attacker or {}), blue("b", (0, 2), **defender or {})
    game = start(terrain, *units, rules=STEADY | (rules or {}), **setting)
    before = game.clone()
    play(game, Order("a", mission, (0, 2)))
    return lost(before, game, "a"), lost(before, game, "b")


def at_odds(odds):
    return pytest.approx((4 / odds, 4 * odds), rel=0.13)


def test_at_even_odds_both_lose_the_loss_rate():
    assert duel() == (4, 4)


NO_HUNGER = {"supply": True, "attrition_strength": 0}
FACTORS = {
    "attack value": ({"attacker": {"type": "armor"}}, 2),
    "attacker's strength": ({"attacker": {"strength": 70}}, 0.7),
    "defender's strength": ({"defender": {"strength": 70}}, 1 / 0.7),
    "attacker's supply": ({"attacker": {"supply": 35}, "rules": NO_HUNGER}, 0.72),
    "defender's supply": ({"defender": {"supply": 35}, "rules": NO_HUNGER}, 1 / 0.72),
    "attacker's morale": ({"attacker": {"morale": 40}}, 0.7),
    "defender's morale": ({"defender": {"morale": 40}}, 1 / 0.7),
    "attacker's experience": ({"attacker": {"experience": 100}}, 1.5),
    "defender's experience": ({"defender": {"experience": 100}}, 1 / 1.5),
    "entrenchment": ({"defender": {"entrenchment": 100}}, 0.5),
    "hills": ({"terrain": "..h."}, 1 / 1.5),
    "desert": ({"terrain": "..d."}, 1 / 0.8),
    "river": ({"rivers": "..~."}, 1 / 1.5),
    "city": ({"cities": [city("Fort", "blue", (0, 2))]}, 1 / 1.25),
    "attacker's power": ({"overrides": {"sides.red.power": 1.5}}, 1.5),
    "defender's power": ({"overrides": {"sides.blue.power": 1.5}}, 1 / 1.5),
}


@pytest.mark.parametrize(("setting", "odds"), FACTORS.values(), ids=FACTORS)
def test_each_factor_shifts_the_odds(setting, odds):
    assert duel(**setting) == at_odds(odds)


def test_the_attackers_own_ground_and_trenches_do_not_help_it():
    assert duel({"entrenchment": 100}, terrain=".m..", rivers=".~..") == (4, 4)


def test_odds_are_capped():
    assert duel(overrides={"sides.red.power": 100}) == pytest.approx((0.8, 20))


def test_a_drive_costs_both_sides_more():
    assert duel({"type": "mechanized"}, mission="drive") == (8, 8)


def test_a_defender_with_no_way_back_loses_more():
    assert duel(terrain="...#") == pytest.approx((4, 8), rel=0.05)


def test_luck_varies_losses_by_the_seed_within_its_share():
    losses = {duel(rules={"luck": 0.25}, seed=seed)[1] for seed in range(12)}
    assert len(losses) > 6
    assert all(2.9 < loss < 5.1 for loss in losses)


@pytest.mark.parametrize(("second", "odds"), [((1, 0), 2), ((0, 0), 2.5)])
def test_attackers_add_up_and_each_further_direction_adds_more(second, odds):
    rules = STEADY | {"loss_rate": 0.8}
    game = start("... ... ...", red("a", (1, 0)), red("c", second), blue("b", (1, 1)), rules=rules)
    play(game, Order("a", "advance", (1, 1)), Order("c", "advance", (1, 1)))
    assert 100 - game.unit("b").strength == pytest.approx(0.8 * odds, rel=0.03)


def test_a_stack_defends_together():
    game = start("...", red("a", (0, 0)), blue("b", (0, 1)), blue("c", (0, 1)), rules=STEADY)
    play(game, Order("a", "advance", (0, 1)))
    assert game.unit("b").strength == game.unit("c").strength
    assert (100 - game.unit("a").strength, 100 - game.unit("b").strength) == at_odds(0.5)


def test_enemies_side_by_side_fight_only_if_one_attacks():
    assert play(start("..", red("a", (0, 0)), blue("b", (0, 1)))) == []


def test_combat_costs_morale_entrenchment_and_supply_and_gives_experience():
    rules = {"supply": True, "isolation_morale": 0.0, "success_weight": 0.0}
    game = start("...", red("a", (0, 0)), blue("b", (0, 1), entrenchment=50), rules=rules)
    play(game, Order("a", "advance", (0, 1)))
    defender = game.unit("b")
    loss = 100 - defender.strength
    assert loss > 0
    assert (defender.morale, defender.entrenchment) == pytest.approx((100 - loss, 50 - loss))
    assert (defender.supply, defender.experience) == (100 - 8 - 5, 4)


def test_losses_fall_together_so_two_units_can_destroy_each_other():
    game = start("....", red("a", (0, 1), strength=0.5), blue("b", (0, 2), strength=0.5))
    events = only(play(game, Order("a", "advance", (0, 2))), "disbanded")
    assert {(event.unit, event.time, event.reason) for event in events} == {
        ("a", 0.125, "losses in combat"),
        ("b", 0.125, "losses in combat"),
    }


def test_equal_units_that_attack_each_other_end_equal():
    game = start("....", red("a", (0, 1)), blue("b", (0, 2)))
    play(game, Order("a", "advance", (0, 2)), Order("b", "advance", (0, 1)), turns=2)
    assert game.unit("a").strength == game.unit("b").strength < 100
