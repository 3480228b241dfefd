"""Effects scale with the force behind them."""

import pytest
from pytest import approx

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, lost, only, play, red, start

ATTACK = Order("b", "advance", (0, 0))


def station(strength, **rules):
    cities = [city("West", "red", (0, 0), supply=0), city("East", "red", (0, 6), supply=0)]
    units = red("a", (0, 0)), blue("b", (1, 0), strength=strength)
    layers = {"transport": "======= .......", "owner": "0000000 ......."}
    return start("....... .......", *units, cities=cities, rules=rules, **layers)


@pytest.mark.parametrize(
    ("strength", "odds", "leaves"), [(5, 0.25, True), (100, 0.25, False), (5, 0.01, False)]
)
def test_only_an_attack_in_force_stops_a_train(strength, odds, leaves):
    game = station(strength, pinning_odds=odds, loss_rate=0.1)
    play(game, Order("a", "strategic_move", (0, 6)), ATTACK)
    assert (game.unit("a").cell == (0, 6)) == leaves


@pytest.mark.parametrize(("strength", "works"), [(5, 50), (100, 0)])
def test_or_stops_work(strength, works):
    game = start(".. ~~", red("a", (0, 0)), blue("b", (0, 1), strength=strength), rules={"loss_rate": 0.1})
    play(game, Order("a", "build_coastal_defenses"), ATTACK)
    assert game.coastal_defenses((0, 0)) == approx(works, abs=0.5)


def test_a_feeble_attack_costs_less_supply_to_repel():
    games = [station(strength, supply=True, loss_rate=0.1) for strength in (5, 100)]
    for game in games:
        play(game, ATTACK)
    assert [100 - 5 - game.unit("a").supply for game in games] == approx([8 * 0.04 / 0.25, 8], abs=0.2)


@pytest.mark.parametrize(("strength", "bonus"), [(24, 1), (40, 1.25)])
def test_only_an_attacker_in_strength_opens_a_flank(strength, bonus):
    units = blue("b", (0, 0)), red("a", (0, 1)), blue("c", (0, 2), strength=strength, attack={"land": 0.1})
    game = start("...", *units, rules={"loss_rate": 2.0, "trapped_losses": 1.0})
    play(game, *(Order(name, "advance", (0, 1)) for name in "bc"))
    assert lost(game, "a") == approx(2 * bonus, rel=0.05)


@pytest.mark.parametrize(("weight", "lessons"), [(0.0, [4, 4]), (0.5, [5, 3]), (1.0, [6, 2])])
def test_experience_grows_with_success(weight, lessons):
    units = red("a", (0, 0)), blue("b", (0, 1), attack={"land": 30})
    game = start("..", *units, rules={"success_weight": weight, "loss_rate": 0.1})
    play(game, ATTACK)
    assert [game.unit(name).experience for name in "ba"] == approx(lessons, abs=0.1)


def strike(fleets):
    wing = [red(f"air-{n}", (0, 0), "air_fleet") for n in range(fleets)]
    game = start("....", *wing, *(blue(f"b-{n}", (0, 3)) for n in range(5)))
    events = play(game, *(Order(fleet["id"], "air_strike", (0, 3)) for fleet in wing))
    assert len(only(events, "air_strike")) == fleets
    return lost(game, "b-0"), lost(game, "air-0")


def test_fleets_that_strike_together_add_their_bombs_and_share_the_flak():
    assert strike(1) == approx((0.4, 5))
    assert strike(5) == approx((2, 1))
