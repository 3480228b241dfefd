import pytest

from supplyline import Order
from tests.envs.engine.drill import blue, missions, only, play, red, start, trail


@pytest.mark.parametrize(
    ("mission", "type", "morale", "pushed"),
    [("drive", "armor", 70, True), ("drive", "mechanized", 70, False), ("advance", "armor", 70, False)],
)
def test_only_a_drive_at_good_odds_dislodges_a_steady_defender(mission, type, morale, pushed):
    game = start("....", red("a", (0, 0), type), blue("b", (0, 1), morale=morale))
    assert bool(only(play(game, Order("a", mission, (0, 1))), "dislodged")) == pushed


def test_a_dislodged_unit_loses_its_trenches_and_its_orders():
    game = start("....", red("a", (0, 0), "armor"), blue("b", (0, 1), morale=40, entrenchment=20))
    play(game, Order("a", "drive", (0, 1)), Order("b", "entrench"))
    assert (game.unit("b").cell, game.unit("b").entrenchment, missions(game, "b")) == ((0, 2), 0, [])


def test_a_trapped_defender_cannot_be_dislodged():
    game = start("..", red("a", (0, 0), "armor"), blue("b", (0, 1), morale=40))
    events = play(game, Order("a", "drive", (0, 1)))
    assert only(events, "combat")
    assert trail(events, "b") == []


def test_dislodged_units_keep_to_the_stack_limit_and_the_stronger_gets_away():
    shaken = blue("weak", (0, 1), morale=21, strength=40), blue("strong", (0, 1), morale=21, strength=60)
    game = start("...", red("a", (0, 0), "armor"), *shaken, blue("rear", (0, 2)), rules={"stack_limit": 2})
    assert [event.unit for event in only(play(game, Order("a", "drive", (0, 1))), "dislodged")] == ["strong"]


def test_a_broken_defender_leaves_even_before_an_advance():
    game = start("....", red("a", (0, 0)), blue("b", (0, 1), morale=21))
    assert only(play(game, Order("a", "advance", (0, 1))), "broke", "b")
    assert game.unit("b").cell == (0, 2)


def test_a_broken_attacker_calls_off_the_attack_and_retreats():
    game = start("....", red("a", (0, 1), "mechanized", morale=21), blue("b", (0, 2)))
    events = play(game, Order("a", "advance", (0, 3)))
    assert only(events, "broke", "a")
    assert (game.unit("a").cell, missions(game, "a")) == ((0, 0), [])


def disbandings(**condition):
    units = [red(f"u{column}", (0, column), **condition) for column in range(60)]
    rules = {"morale_recovery": 0, "rest_morale": 0, "rest_strength": 0, "rout_risk": 1.0}
    game = start("." * 60, *units, rules=rules)
    return only(play(game), "disbanded")


def test_a_failed_morale_check_disbands_a_unit_that_still_has_strength():
    events = disbandings(morale=0, strength=50)
    assert 15 < len(events) < 45
    assert {event.reason for event in events} == {"a failed morale check"}


def test_the_weaker_a_broken_unit_the_likelier_it_disbands():
    assert len(disbandings(morale=0, strength=10)) > len(disbandings(morale=0, strength=90))


def test_an_unbroken_unit_takes_no_morale_check():
    assert disbandings(morale=20, strength=1) == []


def test_an_hq_raises_morale_within_its_reach():
    units = red("hq", (0, 0), "hq"), red("near", (0, 3), morale=50), red("far", (0, 5), morale=50)
    game = start("......", *units, owner="000000")
    play(game)
    assert game.unit("near").morale - game.unit("far").morale == 4
