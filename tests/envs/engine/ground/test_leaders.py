"""An HQ's rallies and offensives."""

import pytest
from pytest import approx

from supplyline import Order
from tests.envs.engine.drill import blue, lost, missions, play, reasons, red, start

NO_RECOVERY = {"morale_recovery": 0.0, "rest_morale": 0.0, "hq_morale": 0.0}


def test_a_rally_heartens_friendly_troops_in_range():
    units = red("near", (0, 2), morale=40), red("far", (0, 3), morale=40), blue("b", (1, 1), morale=40)
    game = start(".... ....", red("hq", (0, 0), "hq"), *units, rules=NO_RECOVERY)
    play(game, Order("hq", "rally"), turns=2)
    assert [game.unit(name).morale for name in ("near", "far", "b")] == [60, 40, 40]


@pytest.mark.parametrize(("supply", "left", "morale"), [(100, 89, 60), (8, 7, 40)])
def test_a_rally_costs_supply_and_waits_for_it(supply, left, morale):
    hq = red("hq", (0, 0), "hq", supply=supply, morale=40)
    game = start(".", hq, rules=NO_RECOVERY | {"supply": True})
    events = play(game, Order("hq", "rally"))
    assert (game.unit("hq").supply, game.unit("hq").morale) == (left, morale)
    assert bool(reasons(events, "blocked")) == bool(missions(game, "hq")) == (morale == 40)


@pytest.mark.parametrize(("turns", "factor"), [(1, 1), (2, 1.5), (3, 1.5), (4, 1)])
def test_an_offensive_takes_time_to_plan_and_then_raises_the_attack_for_a_while(turns, factor):
    units = red("hq", (0, 0), "hq"), red("a", (0, 1)), blue("b", (0, 2))
    game = start("...", *units, rules={"loss_rate": 2.0, "trapped_losses": 1.0})
    play(game, Order("hq", "plan_offensive"), turns=turns)
    play(game, Order("a", "advance", (0, 2)))
    assert lost(game, "b") == approx(2 * factor, rel=0.05)
